// Trackless is a Discord bot that runs hexcrawl travel, and keeps the secret when a party is lost.
package main

import (
	"os"

	"trackless/bot/cli"
)

func main() {
	os.Exit(cli.Main(os.Args[1:]))
}
