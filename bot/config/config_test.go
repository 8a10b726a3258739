package config_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"trackless/bot/config"
)

const secret = "MTIz.s3cr3t.Zz-_9"

func loadContent(t *testing.T, content string, environ ...string) (config.Config, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), ".env")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return config.Load(path, environ)
}

func mustLoad(t *testing.T, content string, environ ...string) config.Config {
	t.Helper()
	loaded, err := loadContent(t, content, environ...)
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

func encodeUTF16(order unicode.Endianness, bom unicode.BOMPolicy, text string) string {
	encoded, _ := unicode.UTF16(order, bom).NewEncoder().String(text)
	return encoded
}

func TestDefaults(t *testing.T) {
	t.Setenv("DATABASE_PATH", "not-passed-in.db")
	expected := config.Config{
		DatabasePath: "trackless.db", PlayPath: "trackless-play.db",
		APIURL: "https://discord.com/api", RateLimit: 5, BackupDir: "backups", BackupKeep: 7,
	}
	for _, path := range []string{"absent", "../../.env.example"} {
		if actual, err := config.Load(path, nil); err != nil || actual != expected {
			t.Errorf("%s: actual %+v, %v", path, actual, err)
		}
	}
}

func TestEverySetting(t *testing.T) {
	actual := mustLoad(t,
		"DISCORD_TOKEN=file\nDATABASE_PATH=data/t.db\nDISCORD_GUILD_ID=42\nLOG_LEVEL=error\nRATE_LIMIT=0\nBACKUP_KEEP=0",
		"DISCORD_TOKEN=", "DATABASE_PATH= ", "LOG_LEVEL=DEBUG", "HTTP_ADDR=:8080",
		"DISCORD_API_URL=http://127.0.0.1:1/api/v9/")
	expected := config.Config{
		Token: "file", DatabasePath: "data/t.db", PlayPath: "data/t.db", GuildID: "42",
		APIURL: "http://127.0.0.1:1/api", HTTPAddr: ":8080",
		LogLevel: slog.LevelDebug, BackupDir: filepath.Join("data", "backups"),
	}
	if actual != expected {
		t.Errorf("actual %+v, expected %+v", actual, expected)
	}
}

func TestTokenEncodingsAndSyntax(t *testing.T) {
	const line = "DISCORD_TOKEN=" + secret
	for name, content := range map[string]string{
		"byte order mark":   "\ufeff" + line + "\r\n",
		"UTF-16 LE":         encodeUTF16(unicode.LittleEndian, unicode.UseBOM, line+"\r\n"),
		"UTF-16 BE":         encodeUTF16(unicode.BigEndian, unicode.UseBOM, line+"\r\n"),
		"carriage returns":  "# note\r" + line + "\r",
		"ANSI comment":      "# caf\xe9\n" + line,
		"export":            "  export DISCORD_TOKEN = " + secret + "  ",
		"lower case":        "discord_token: " + secret,
		"Bot":               `DISCORD_TOKEN="Bot ` + secret + ` " # mine`,
		"angle brackets":    "DISCORD_TOKEN=<" + secret + ">",
		"later empty value": line + "\nDISCORD_TOKEN=\n",
	} {
		loaded, err := loadContent(t, content)
		if err != nil || loaded.Token.Reveal() != secret || loaded.Token.Check() != nil {
			t.Errorf("%s: actual %q, %v", name, loaded.Token.Reveal(), err)
		}
	}
}

func TestValueSyntax(t *testing.T) {
	for value, expected := range map[string]string{
		`""`:                       "trackless.db",
		`C:\new\run.db`:            `C:\new\run.db`,
		`C:\new\run.db # $5 "a\b"`: `C:\new\run.db`,
		`'C:\new\run.db'`:          `C:\new\run.db`,
		`\\nas\O'Brien\ # dir`:     `\\nas\O'Brien\`,
		`'C:\$DATA\pa$SWORD'`:      `C:\$DATA\pa$SWORD`,
		`"my #1 game.db" #a #b\`:   "my #1 game.db",
		`a#b.db`:                   "a#b.db",
		`say "hi"`:                 `say "hi"`,
		`${DIR}/cost$.db`:          "/data/cost$.db",
		`"$DIR/spät.db"`:           "/data/spät.db",
	} {
		if actual := mustLoad(t, "DIR=/data\nDATABASE_PATH="+value).DatabasePath; actual != expected {
			t.Errorf("%s: actual %s, expected %s", value, actual, expected)
		}
	}
}

func TestErrorsNameTheCauseWithoutQuotingTheFile(t *testing.T) {
	withoutBOM := encodeUTF16(unicode.LittleEndian, unicode.IgnoreBOM, "A=1")
	for content, expected := range map[string]string{
		"\n" + secret:                          "line 2 of",
		"DISCORD-TOKEN=" + secret:              "NAME=value",
		`DISCORD_TOKEN="` + secret:             "not closed",
		"DISCORD_TOKEN=\"" + secret + "\nA=\"": "line 1 of",
		`DATABASE_PATH='s3cr3t'.db`:            "not closed",
		`DATABASE_PATH=“s3cr3t.db”`:            "curly",
		`DATABASE_PATH="C:\new\s3cr3t.db"`:     "backslash",
		`DATABASE_PATH="\\nas/s3cr3t.db"`:      "backslash",
		`DATABASE_PATH=C:\$data\s3cr3t.db`:     "backslash",
		`BACKUP_DIR='C:\s3cr3t\'`:              "backslash",
		"DATABASE_PATH= # s3cr3t":              "comment",
		"DATABASE_PATH=t.db #s3cr3t #two":      "comment",
		"DATABASE_PATH=t.db\u3000#s3cr3t":      "comment",
		"DATABASE_PATH=$HOME/t.db":             "no earlier line",
		"DIR=a\nDATABASE_PATH=$(DIR)/t.db":     "no earlier line",
		"DATABASE_PATH=sp\xe4t.db":             "UTF-8",
		"DISCORD_GUILD_ID=" + secret:           "Copy Server ID",
		"DISCORD_API_URL=" + secret:            "DISCORD_API_URL must be an http",
		"HTTP_ADDR=8080":                       "HTTP_ADDR must be a host",
		"LOG_LEVEL=" + secret:                  "LOG_LEVEL must be debug",
		"RATE_LIMIT=-1":                        "RATE_LIMIT must be a number",
		"RATE_LIMIT=NaN":                       "RATE_LIMIT must be a number",
		"RATE_LIMIT=2,5":                       "RATE_LIMIT must be a number",
		"BACKUP_KEEP=-1":                       "BACKUP_KEEP must be a whole",
		strings.Repeat("#\n", 1<<19+1):         "too large",
		withoutBOM:                             "UTF-8",
	} {
		_, err := loadContent(t, content)
		if err == nil || !strings.Contains(err.Error(), expected) || strings.Contains(err.Error(), "s3cr3t") {
			t.Errorf("%.40q: actual %v, expected %q", content, err, expected)
		}
	}
}

func TestTokenCheck(t *testing.T) {
	for token, expected := range map[string]string{"": "is not set", "Bot": "is not set", "two s3cr3t": "a space"} {
		err := mustLoad(t, "", "DISCORD_TOKEN="+token).Token.Check()
		if err == nil || !strings.Contains(err.Error(), expected) || strings.Contains(err.Error(), "s3cr3t") {
			t.Errorf("%q: actual %v, expected %q", token, err, expected)
		}
	}
}

func TestTokenIsRedacted(t *testing.T) {
	loaded := mustLoad(t, "DISCORD_TOKEN="+secret)
	var output bytes.Buffer
	fmt.Fprintf(&output, "%v %+v %#v %s %q %d", loaded, &loaded, loaded, loaded.Token, loaded.Token, loaded.Token)
	for _, handler := range []slog.Handler{slog.NewTextHandler(&output, nil), slog.NewJSONHandler(&output, nil)} {
		slog.New(handler).Info("loaded", "all", loaded, "token", loaded.Token)
	}
	if strings.Contains(output.String(), "s3cr3t") || strings.Count(output.String(), "[hidden]") != 10 {
		t.Error(output.String())
	}
}
