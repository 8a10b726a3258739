package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"trackless/bot/config"
	"trackless/bot/discord"
	"trackless/bot/discord/gateway"
	"trackless/bot/handler"
	"trackless/store/backup"
	"trackless/store/dbfile"
)

// discordTimeout is how long the doctor waits for Discord.
const discordTimeout = 20 * time.Second

// maxBackupLag is how far the latest backup may be behind the database: a missed daily backup, and a day to spare.
const maxBackupLag = 48 * time.Hour

// doctorCommand changes nothing, and can run beside the bot.
type doctorCommand struct {
	faultCount int
}

func (d *doctorCommand) Run(ctx context.Context) error {
	fmt.Println(formatVersion())
	settings, err := loadConfig()
	if d.printResult("settings", "all understood", err) {
		finding, err := checkDatabase(ctx, getPaths(settings))
		d.printResult("database", finding, err)
		finding, err = checkBackups(settings)
		d.printResult("backups", finding, err)
		d.checkDiscord(ctx, settings)
	}
	if d.faultCount > 0 {
		return fmt.Errorf("%d to mend", d.faultCount)
	}
	return nil
}

// printResult prints fault or, if it is nil, finding. It reports whether fault is nil.
func (d *doctorCommand) printResult(subject, finding string, fault error) bool {
	status := "ok"
	if fault != nil {
		status = "MEND"
		finding = formatWithAdvice(fault)
		d.faultCount++
	}
	heading := fmt.Sprintf("%-5s %-9s ", status, subject)
	fmt.Println(heading + strings.ReplaceAll(finding, "\n", "\n"+strings.Repeat(" ", len(heading))))
	return fault == nil
}

func checkDatabase(ctx context.Context, paths backup.Paths) (string, error) {
	if err := paths.CheckNotMissing(ctx); err != nil {
		return "", err
	}
	path := paths.Database
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return path + " will be created when the bot first starts", checkWritable(filepath.Dir(path))
	} else if err != nil {
		return "", err
	}
	if err := dbfile.Check(ctx, path); err != nil {
		return "", err
	}
	// Windows has no modes, and reports them all as open.
	if runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
		return "", fmt.Errorf("%s is open to other users\nRun: chmod 600 %[1]s", path)
	}
	return fmt.Sprintf("%s is sound (%.1f MB)", path, float64(info.Size())/1e6), checkWritable(filepath.Dir(path))
}

func checkBackups(settings config.Config) (string, error) {
	if settings.BackupKeep == 0 {
		return "BACKUP_KEEP turns the daily ones off", nil
	}
	dailyBackups, err := getPaths(settings).ListDailyBackups()
	if err != nil {
		return "", fmt.Errorf("BACKUP_DIR must name a folder: %w", err)
	}
	finding := "none yet in " + settings.BackupDir + "; the first is made soon after the bot starts"
	latest, err := getPaths(settings).FindLatestBackup()
	if err != nil {
		return "", err
	}
	if latest.Path != "" {
		finding = fmt.Sprintf("%d daily; the latest backup is %.0f hours old: %s",
			len(dailyBackups), time.Since(latest.ModTime).Hours(), latest.Path)
	}
	if failure := getPaths(settings).GetLastBackupError(); failure != "" {
		return "", fmt.Errorf("the last attempt failed at %s\n%s\nThe bot must be able to write in BACKUP_DIR. "+
			"Under systemd, add ReadWritePaths=%s to the unit", failure, finding, settings.BackupDir)
	}
	database, err := os.Stat(settings.DatabasePath)
	if err == nil && latest.Path != "" && database.ModTime().Sub(latest.ModTime) > maxBackupLag {
		return "", fmt.Errorf("%s\nThe database has changed since. Run: trackless backup", finding)
	}
	return finding, checkWritable(settings.BackupDir)
}

// checkWritable tests directory or, if that does not exist, its nearest ancestor.
func checkWritable(directory string) error {
	if _, err := os.Stat(directory); errors.Is(err, fs.ErrNotExist) && filepath.Dir(directory) != directory {
		return checkWritable(filepath.Dir(directory))
	}
	if err := dbfile.CheckDiskSpace(filepath.Join(directory, "trackless-doctor")); err != nil {
		return fmt.Errorf("cannot write in %s: %w", directory, errors.Unwrap(err))
	}
	return nil
}

func (d *doctorCommand) checkDiscord(ctx context.Context, settings config.Config) {
	if err := settings.Token.Check(); err != nil {
		d.printResult("token", "", err)
		return
	}
	ctx, cancel := context.WithTimeout(ctx, discordTimeout)
	defer cancel()
	client := discord.NewClient(settings.Token.Reveal(), settings.APIURL, newLogger(settings.LogLevel))
	registration, err := client.CheckRegistration(ctx, handler.ListSpecs(), settings.GuildID)
	if registration.Invite == "" {
		if !errors.As(err, new(*gateway.FatalError)) {
			err = fmt.Errorf("%w\nThe token was not tried. Check the network, and DISCORD_API_URL if it is set", err)
		}
		d.printResult("token", "", err)
		return
	}
	d.printResult("token", fmt.Sprintf("accepted for %s, which this link adds to a server:\n%s", registration.Name,
		registration.Invite), nil)
	switch {
	case err != nil:
	case registration.HasEndpointURL:
		err = errors.New("they go to a web address instead of to the bot\n" +
			"Empty Interactions Endpoint URL on the application's General Information page")
	case !registration.IsCurrent:
		err = errors.New("not registered, or those of another version\nStart the bot, which registers them. " +
			"If it is running, its log and `trackless health` say why Discord rejected them")
	}
	d.printResult("commands", "registered and up to date", err)
}
