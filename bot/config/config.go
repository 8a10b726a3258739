// Package config reads the operator's settings from the environment and a .env file.
//
// No error quotes a value or any part of the file, since a token can be pasted anywhere.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"path/filepath"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/caarlos0/env/v11"
)

// Config is everything that an operator can set.
type Config struct {
	// Token may be empty: see Token.Check.
	Token        Token  `env:"DISCORD_TOKEN"`
	DatabasePath string `env:"DATABASE_PATH" envDefault:"trackless.db"`
	// PlayPath has a default of its own, which keeps a practice game out of the bot's database.
	PlayPath string `env:"DATABASE_PATH" envDefault:"trackless-play.db"`
	// GuildID is the only guild to register commands in, if any.
	GuildID string `env:"DISCORD_GUILD_ID"`
	// APIURL ends in neither a version nor a slash.
	APIURL string `env:"DISCORD_API_URL" envDefault:"https://discord.com/api"`
	// HTTPAddr is where to serve health and metrics, if anywhere.
	HTTPAddr string     `env:"HTTP_ADDR"`
	LogLevel slog.Level `env:"LOG_LEVEL" envDefault:"info"`
	// RateLimit is commands a second for each user. Zero means no limit.
	RateLimit float64 `env:"RATE_LIMIT" envDefault:"5"`
	// BackupDir is never empty.
	BackupDir string `env:"BACKUP_DIR"`
	// BackupKeep is how many daily backups to keep. Zero disables them.
	BackupKeep int `env:"BACKUP_KEEP" envDefault:"7"`
}

// expectedFormats completes "NAME must be" for each Config field that can be invalid.
var expectedFormats = map[string]string{
	"GuildID": "a server's id, which is all digits: turn on Developer Mode in Discord, " +
		"right-click the server and choose Copy Server ID",
	"APIURL":     "an http or https address, such as https://discord.com/api",
	"HTTPAddr":   "a host and port, such as 127.0.0.1:8080, or :8080 for every interface",
	"LogLevel":   "debug, info, warn or error",
	"RateLimit":  "a number of commands a second up to 1000000, such as 5 or 0.5, or 0 for no limit",
	"BackupKeep": "a whole number of backups, or 0 for no daily backups",
}

const maxRateLimit = 1e6

var apiVersionSuffix = regexp.MustCompile(`(/v\d+)?/*$`)

// Load reads the file at path, which need not exist, and environ, which is in the form of os.Environ.
// A variable in environ overrides the file, unless it is empty.
func Load(path string, environ []string) (Config, error) {
	fileVariables, err := readEnvFile(path)
	if err != nil {
		return Config{}, err
	}
	variables := map[string]string{}
	for _, source := range []map[string]string{fileVariables, env.ToMap(environ)} {
		for name, value := range source {
			if value = strings.TrimSpace(value); value != "" {
				variables[name] = value
			}
		}
	}
	config, err := env.ParseAsWithOptions[Config](env.Options{Environment: variables})
	if parseError, ok := errors.AsType[env.ParseError](err); ok {
		return Config{}, newInvalidFieldError(parseError.Name)
	} else if err != nil {
		return Config{}, err
	}
	if err := config.validate(); err != nil {
		return Config{}, err
	}
	config.APIURL = apiVersionSuffix.ReplaceAllString(config.APIURL, "")
	config.BackupDir = cmp.Or(config.BackupDir, filepath.Join(filepath.Dir(config.DatabasePath), "backups"))
	return config, nil
}

func (c Config) validate() error {
	if _, err := strconv.ParseUint(c.GuildID, 10, 64); c.GuildID != "" && err != nil {
		return newInvalidFieldError("GuildID")
	}
	if api, err := url.Parse(c.APIURL); err != nil || api.Host == "" || api.Scheme != "http" && api.Scheme != "https" {
		return newInvalidFieldError("APIURL")
	}
	_, port, _ := net.SplitHostPort(c.HTTPAddr)
	if _, err := strconv.ParseUint(port, 10, 16); c.HTTPAddr != "" && err != nil {
		return newInvalidFieldError("HTTPAddr")
	}
	if inRange := c.RateLimit >= 0 && c.RateLimit <= maxRateLimit; !inRange {
		return newInvalidFieldError("RateLimit")
	}
	if c.BackupKeep < 0 {
		return newInvalidFieldError("BackupKeep")
	}
	return nil
}

// newInvalidFieldError names the variable of the Config field fieldName, and its expected format.
func newInvalidFieldError(fieldName string) error {
	field, _ := reflect.TypeFor[Config]().FieldByName(fieldName)
	return fmt.Errorf("%s must be %s", field.Tag.Get("env"), expectedFormats[fieldName])
}
