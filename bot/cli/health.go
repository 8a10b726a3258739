package cli

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"

	"trackless/bot/config"
)

// healthCommand is a probe for a container that has no shell.
type healthCommand struct{}

func (healthCommand) Run(settings config.Config) error {
	if settings.HTTPAddr == "" {
		return configError{errors.New("HTTP_ADDR is not set, so the bot does not report its health")}
	}
	// The default transport would go through a proxy, if one is set.
	client := http.Client{Transport: &http.Transport{}, Timeout: httpTimeout}
	response, err := client.Get("http://" + settings.HTTPAddr + "/healthz")
	if err != nil {
		return fmt.Errorf("the bot is not answering: %w", err)
	}
	defer response.Body.Close()
	if _, err := io.Copy(os.Stdout, response.Body); err != nil || response.StatusCode == http.StatusOK {
		return err
	}
	return errors.New("the bot is not well; its log says why")
}
