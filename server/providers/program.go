package providers

import (
	"archive/zip"
	"bytes"
	"cmp"
	"crypto/sha256"
	"debug/elf"
	"debug/macho"
	"debug/pe"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"stackwright/server/model"
	"stackwright/server/problem"
)

// spooled is an upload, or the program in it, on disk.
type spooled struct {
	*os.File
	size     int64
	checksum string
}

func spool(folder string, content io.Reader, limit int64) (*spooled, error) {
	file, err := os.CreateTemp(folder, "upload")
	if err != nil {
		return nil, err
	}
	hash := sha256.New()
	size, err := io.Copy(io.MultiWriter(file, hash), io.LimitReader(content, limit+1))
	if size > limit {
		err = BinaryTooLarge()
	}
	if err != nil {
		_ = file.Close()
		return nil, err
	}
	return &spooled{File: file, size: size, checksum: hex.EncodeToString(hash.Sum(nil))}, nil
}

func (s *spooled) content() io.Reader { return io.NewSectionReader(s, 0, s.size) }

// program unpacks the provider from a zip. Any other file is its own program.
func (s *spooled) program(folder string, limit int64) (*spooled, error) {
	if !startsWith(s.content(), "PK") {
		return s, nil
	}
	unreadable := invalid("file", "private_providers.zip_unreadable")
	archive, err := zip.NewReader(s, s.size)
	if err != nil {
		return nil, unreadable
	}
	entry, err := programIn(archive)
	if err != nil {
		return nil, err
	} else if entry.UncompressedSize64 > uint64(limit) {
		return nil, BinaryTooLarge()
	}
	content, err := entry.Open()
	if err != nil {
		return nil, unreadable
	}
	defer content.Close()
	program, err := spool(folder, content, limit)
	if _, onDisk := errors.AsType[*fs.PathError](err); err != nil && !onDisk && problem.AsRefusal(err) == nil {
		return nil, unreadable
	}
	return program, err
}

// programIn goes by content as well as by name, since a release may hold terraform-provider-NAME_manifest.json too.
func programIn(archive *zip.Reader) (*zip.File, error) {
	var found []*zip.File
	var names []string
	for _, entry := range archive.File {
		name := strings.ToLower(path.Base(strings.ReplaceAll(entry.Name, `\`, "/")))
		if !entry.Mode().IsRegular() || !strings.HasPrefix(name, "terraform-provider-") {
			continue
		}
		content, err := entry.Open()
		if err != nil {
			return nil, invalid("file", "private_providers.zip_unreadable")
		}
		if startsWith(content, elf.ELFMAG, "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe", "MZ") {
			found, names = append(found, entry), append(names, printable(entry.Name))
		}
		_ = content.Close()
	}
	switch len(found) {
	case 0:
		return nil, invalid("file", "private_providers.zip_empty")
	case 1:
		return found[0], nil
	}
	return nil, invalid("file", "private_providers.zip_several", "names", model.SomeNames(names))
}

func startsWith(content io.Reader, marks ...string) bool {
	start, _ := io.ReadAll(io.LimitReader(content, 4)) // what cannot be read has no mark
	return slices.ContainsFunc(marks, func(mark string) bool { return bytes.HasPrefix(start, []byte(mark)) })
}

var (
	elfSystems    = map[elf.OSABI]string{elf.ELFOSABI_FREEBSD: "freebsd", elf.ELFOSABI_NETBSD: "netbsd", elf.ELFOSABI_OPENBSD: "openbsd", elf.ELFOSABI_SOLARIS: "solaris"}
	elfMachines   = map[elf.Machine]string{elf.EM_X86_64: "amd64", elf.EM_AARCH64: "arm64", elf.EM_386: "386", elf.EM_ARM: "arm", elf.EM_RISCV: "riscv64", elf.EM_PPC64: "ppc64le", elf.EM_S390: "s390x", elf.EM_LOONGARCH: "loong64"}
	machoMachines = map[macho.Cpu]string{macho.CpuAmd64: "amd64", macho.CpuArm64: "arm64"}
	peMachines    = map[uint16]string{pe.IMAGE_FILE_MACHINE_AMD64: "amd64", pe.IMAGE_FILE_MACHINE_ARM64: "arm64", pe.IMAGE_FILE_MACHINE_I386: "386"}
)

// platformOf names what a program was built for, as releases do. It is "" for a file that is no program.
func platformOf(file io.ReaderAt) string {
	const other = "unknown"
	if program, err := elf.NewFile(file); err == nil {
		return cmp.Or(elfSystems[program.OSABI], "linux") + "_" + cmp.Or(elfMachines[program.Machine], other)
	}
	if program, err := macho.NewFile(file); err == nil {
		return "darwin_" + cmp.Or(machoMachines[program.Cpu], other)
	}
	if _, err := macho.NewFatFile(file); err == nil {
		return "darwin_universal"
	}
	if startsWith(io.NewSectionReader(file, 0, 2), "MZ") { // pe also reads bare object files, and so most runs of zeros
		if program, err := pe.NewFile(file); err == nil {
			return "windows_" + cmp.Or(peMachines[program.Machine], other)
		}
	}
	return ""
}
