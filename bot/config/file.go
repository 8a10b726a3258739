package config

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/joho/godotenv"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxFileSize = 1 << 20

var (
	lineSeparator     = regexp.MustCompile(`\r\n?|\n`)
	assignmentPattern = regexp.MustCompile(`^(?:export\s+)?([\w.]+)[\s\pZ]*[=:][\s\pZ]*(.*)$`)
	// valuePattern captures a double-quoted value, a single-quoted value, or an unquoted value and its comment.
	valuePattern = regexp.MustCompile(`^(?:"([^"]*)"|'([^']*)')\s*(?:#.*)?$|^(.*?)([\s\v\x85\pZ]#.*)?$`)
	// misreadCommentPattern matches a comment that godotenv includes in the value. It cuts only at the last # that
	// follows a space.
	misreadCommentPattern = regexp.MustCompile(`^[^ \t\xa0]|#.*[\s\v\x85\xa0]#`)
	referencePattern      = regexp.MustCompile(`\$\{?(\(?\{?[A-Z0-9_]+)`)

	errEncoding  = errors.New("is not UTF-8 text; save the file with the encoding UTF-8")
	errSyntax    = errors.New("is not of the form NAME=value; correct it, or start it with # to make it a comment")
	errQuote     = errors.New(`has a quotation mark that is curly or not closed; use a pair of ' or " around the value`)
	errComment   = errors.New("has a comment that would be read as part of the value; move it to a line of its own")
	errBackslash = errors.New("has a backslash that would be read as an escape; " +
		"put the value in single quotes, with no backslash at its end")
	errReference = errors.New("has a $ and a name that no earlier line sets; " +
		"write the value in full, in single quotes if the $ is part of it")
)

// readEnvFile returns the variables that the file at path sets, with upper-case names. A missing file sets none.
func readEnvFile(path string) (map[string]string, error) {
	text, err := readTextFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot read the settings: %w", err)
	}
	var assignments strings.Builder
	defined := map[string]bool{}
	for index, line := range lineSeparator.Split(text, -1) {
		name, value, err := splitAssignment(strings.TrimSpace(line), defined)
		if err != nil {
			return nil, fmt.Errorf("line %d of %s %w", index+1, path, err)
		}
		if name != "" {
			defined[name] = true
			fmt.Fprintf(&assignments, "%s=%s\n", name, value)
		}
	}
	variables, err := godotenv.Unmarshal(assignments.String())
	if err != nil { // Not wrapped: its message quotes the file.
		return nil, fmt.Errorf("%s cannot be read as NAME=value lines; compare it with .env.example", path)
	}
	return variables, nil
}

// readTextFile decodes the file at path as UTF-8, or as UTF-16 if it has that byte order mark.
func readTextFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	decoded := transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	text, err := io.ReadAll(io.LimitReader(decoded, maxFileSize+1))
	if len(text) > maxFileSize {
		return "", fmt.Errorf("%s is over 1 MiB, which is too large to be a settings file", path)
	}
	return string(text), err
}

// splitAssignment returns the name in line and the unmodified text after the separator. The name is empty if line
// sets nothing. It returns an error for a value that godotenv would silently alter.
func splitAssignment(line string, defined map[string]bool) (name, value string, err error) {
	assignment := assignmentPattern.FindStringSubmatch(line)
	switch {
	case strings.ContainsRune(line, 0):
		return "", "", errEncoding
	case line == "" || line[0] == '#':
		return "", "", nil
	case assignment == nil:
		return "", "", errSyntax
	}
	groups := valuePattern.FindStringSubmatch(assignment[2])
	doubleQuoted, singleQuoted, unquoted, comment := groups[1], groups[2], groups[3], groups[4]
	content := doubleQuoted + singleQuoted + unquoted
	switch {
	case strings.TrimSpace(content) == "":
		return "", "", nil
	case strings.ContainsRune(content, utf8.RuneError):
		return "", "", errEncoding
	case strings.IndexAny(strings.TrimSpace(unquoted), `"“”'‘’`) == 0:
		return "", "", errQuote
	case strings.HasPrefix(unquoted, "#"), misreadCommentPattern.MatchString(comment):
		return "", "", errComment
	case strings.Contains(doubleQuoted, `\`), strings.HasSuffix(singleQuoted, `\`), strings.Contains(unquoted, `\$`):
		return "", "", errBackslash
	}
	for _, reference := range referencePattern.FindAllStringSubmatch(doubleQuoted+unquoted, -1) {
		if !defined[reference[1]] {
			return "", "", errReference
		}
	}
	return strings.ToUpper(assignment[1]), assignment[2], nil
}
