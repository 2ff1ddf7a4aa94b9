package hcl

import (
	"bytes"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"stackwright/server/limits"
	"stackwright/server/problem"
)

const (
	// maxChain bounds the operators of one expression, each of which is a level of its tree.
	maxChain = 2000
	// declarationsPerResource allows for a module's variables, locals and outputs, which count once for each call of it.
	declarationsPerResource = 10
)

// maxMarks is HCL's measure of values: a value takes one mark or two.
func maxMarks() int { return limits.Values.Value() / 2 * 3 }

func maxDeclarations() int { return declarationsPerResource * limits.Resources.Value() }

func tooDeep() problem.Message {
	return problem.Say("hcl.limit.depth", "limit", strconv.Itoa(limits.Depth.Value()))
}

// withinSize refuses, before any parsing, a text that would take too much memory as tokens.
func (r *reporter) withinSize(name string, content []byte) bool {
	marks := 0
	for _, mark := range "\n,.=:?!+-*/%<>&|\"()[]{}" {
		marks += bytes.Count(content, []byte{byte(mark)})
	}
	switch at := (hcl.Range{Filename: name}); {
	case len(content) > limits.FileBytes.Value():
		r.fail(at, problem.Say("hcl.limit.bytes", "limit", strconv.Itoa(limits.FileBytes.Value()>>20)), noHint)
	case marks > maxMarks():
		r.fail(at, problem.Say("hcl.limit.marks", "limit", strconv.Itoa(maxMarks()), "depth", strconv.Itoa(limits.Depth.Value())), noHint)
	default:
		return true
	}
	return false
}

type lexer func([]byte, string, hcl.Pos) (hclsyntax.Tokens, hcl.Diagnostics)

// lexExpression opens a parenthesis first, because line ends do not finish an expression that stands alone.
func lexExpression(content []byte, name string, start hcl.Pos) (hclsyntax.Tokens, hcl.Diagnostics) {
	tokens, diagnostics := hclsyntax.LexExpression(content, name, start)
	return append(hclsyntax.Tokens{{Type: hclsyntax.TokenOParen}}, tokens...), diagnostics
}

// shallow reports whether the parser, which recurses without a limit of its own, may see a text.
// It looks at ever longer beginnings, so that an early fault is found without reading the rest.
func (r *reporter) shallow(lex lexer, content []byte, name string, start hcl.Pos) bool {
	for length := 64 << 10; len(content) > limits.Depth.Value(); length *= 8 {
		tokens, _ := lex(content[:min(length, len(content))], name, start)
		if at, fault := nestingFault(tokens); !fault.IsZero() {
			r.fail(at, fault, noHint)
			return false
		}
		if length >= len(content) {
			break
		}
	}
	return true
}

type level struct {
	closer hclsyntax.TokenType
	// operators counts those of the expression under way here and in the levels around; outer is the latter.
	operators, outer int
	// directives counts the if and for directives that are open in a string.
	directives int
	// byLine says that a line end finishes an expression.
	byLine bool
}

var closers = map[hclsyntax.TokenType]hclsyntax.TokenType{
	hclsyntax.TokenOBrace: hclsyntax.TokenCBrace, hclsyntax.TokenOBrack: hclsyntax.TokenCBrack,
	hclsyntax.TokenOParen: hclsyntax.TokenCParen, hclsyntax.TokenOQuote: hclsyntax.TokenCQuote,
	hclsyntax.TokenOHeredoc:       hclsyntax.TokenCHeredoc,
	hclsyntax.TokenTemplateInterp: hclsyntax.TokenTemplateSeqEnd, hclsyntax.TokenTemplateControl: hclsyntax.TokenTemplateSeqEnd,
}

func nestingFault(tokens hclsyntax.Tokens) (hcl.Range, problem.Message) {
	levels, directives := []level{{byLine: true}}, 0
	for i, token := range tokens {
		top := &levels[len(levels)-1]
		switch token.Type {
		case top.closer:
			levels, directives = levels[:len(levels)-1], directives-top.directives
			continue
		case hclsyntax.TokenComma:
			top.operators = top.outer
		case hclsyntax.TokenNewline, hclsyntax.TokenComment:
			if top.byLine && bytes.HasSuffix(token.Bytes, []byte("\n")) {
				top.operators = top.outer
			}
		case hclsyntax.TokenTemplateControl:
			switch word := firstWord(tokens[i+1:]); {
			case word == "if" || word == "for":
				top.directives, directives = top.directives+1, directives+1
			case (word == "endif" || word == "endfor") && top.directives > 0:
				top.directives, directives = top.directives-1, directives-1
			}
		case hclsyntax.TokenIdent, hclsyntax.TokenNumberLit, hclsyntax.TokenQuotedLit, hclsyntax.TokenStringLit,
			hclsyntax.TokenOQuote, hclsyntax.TokenTemplateInterp:
		default:
			top.operators++
		}
		if top.operators > maxChain {
			return token.Range, problem.Say("hcl.limit.chain", "limit", strconv.Itoa(maxChain))
		}
		if closer, opens := closers[token.Type]; opens {
			byLine := token.Type == hclsyntax.TokenOBrace && firstWord(tokens[i+1:]) != "for"
			levels = append(levels, level{closer: closer, operators: top.operators, outer: top.operators, byLine: byLine})
		}
		if len(levels)-1+directives > limits.Depth.Value() {
			return token.Range, tooDeep()
		}
	}
	return hcl.Range{}, problem.Message{}
}

func firstWord(tokens hclsyntax.Tokens) string {
	for _, token := range tokens {
		if token.Type != hclsyntax.TokenNewline && token.Type != hclsyntax.TokenComment {
			return string(token.Bytes)
		}
	}
	return ""
}

func (r *reporter) shallowJSON(content []byte, name string) bool {
	depth, quoted := 0, false
	for i := 0; i < len(content); i++ {
		switch char := content[i]; {
		case quoted && char == '\\' && i+1 < len(content) && content[i+1] >= ' ':
			i++
		case char == '"':
			quoted = !quoted
		case char < ' ': // the parser ends a string here too
			quoted = false
		case quoted:
		case char == ']' || char == '}':
			depth = max(depth-1, 0)
		case char == '[' || char == '{':
			if depth++; depth > limits.Depth.Value() {
				r.fail(hcl.Range{Filename: name, Start: hcl.Pos{Line: 1, Byte: i}}, tooDeep(), noHint)
				return false
			}
		}
	}
	return true
}
