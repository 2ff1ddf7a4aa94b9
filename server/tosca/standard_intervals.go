package tosca

import (
	"strconv"
	"strings"
)

// interval is a range of counts.
type interval struct{ least, most int }

const unbounded = 1<<31 - 1

func (i interval) blanks() []string {
	most := strconv.Itoa(i.most)
	if i.most == unbounded {
		most = "UNBOUNDED"
	}
	return []string{"least", strconv.Itoa(i.least), "most", most}
}

func intervalOf(v *Value) (interval, bool) {
	whole := func(v *Value) (int, bool) {
		n, _ := v.Number()
		return int(min(n, unbounded)), v.Is(Integer) && n >= 0
	}
	if !v.Is(List) || len(v.Items) != 2 {
		return interval{}, false
	}
	least, hasLeast := whole(v.Items[0])
	most, hasMost := whole(v.Items[1])
	if v.Items[1].Text == "UNBOUNDED" {
		most, hasMost = unbounded, true
	}
	return interval{least, most}, hasLeast && hasMost && least <= most
}

// isRange reports whether a value is of the type range, whose ends, unlike those of a count, may be negative.
func isRange(v *Value) bool {
	if !v.Is(List) || len(v.Items) != 2 {
		return false
	}
	low, high, whole := wholePair(v.Items[0], v.Items[1])
	return whole && low <= high || v.Items[0].Is(Integer) && v.Items[1].Text == "UNBOUNDED"
}

func (r *standardReader) intervalAt(body *Value, key string, absent interval) interval {
	r.under(body, key, func(v *Value) {
		if written, ok := intervalOf(v); ok {
			absent = written
			return
		}
		message := r.say("standard.value.range", "value", shownRange(v))
		if meant, ok := intervalOf(v.rewrite(respellBound)); ok {
			absent = meant
			r.bend(v.Range, message, noHint)
		} else {
			r.fail(v.Range, message, noHint)
		}
	})
	return absent
}

// respellBound mends a number in quotes, and Alien4Cloud's unbounded.
func respellBound(bound *Value) {
	if bound.Kind == String {
		bound.Kind, bound.Text = plainKind(bound.Text), strings.ToUpper(bound.Text)
	}
}

// shownRange is shown with the two ends in view.
func shownRange(v *Value) string {
	if !v.Is(List) || len(v.Items) > 2 {
		return shown(v)
	}
	return "[" + strings.Join(namesOf(v.Items, shown), ", ") + "]"
}
