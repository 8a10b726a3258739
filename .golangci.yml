version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, gocritic, lll, misspell, modernize, nilerr, revive, unconvert,
    unparam, usestdlibvars]
  settings:
    misspell:
      locale: ""
    # What each layer may import of this module. docs/architecture.md gives the reasons.
    depguard:
      rules:
        leaves:
          list-mode: lax
          files: ["**/engine/hex/*.go", "**/engine/dice/*.go", "**/engine/text/*.go", "**/engine/panicerror/*.go",
            "**/bot/backoff/*.go", "**/bot/keyedqueue/*.go", "!$test"]
          deny: &module [{ pkg: trackless/, desc: it is outside this layer }]
        model:
          list-mode: lax
          files: ["**/engine/model/*.go", "**/engine/ruleset/*.go", "**/engine/playerview/*.go", "!$test"]
          allow: [trackless/engine/hex, trackless/engine/dice, trackless/engine/text, trackless/engine/model]
          deny: *module
        gmview:
          list-mode: lax
          files: ["**/engine/gmview/*.go", "**/engine/encounter/*.go", "!$test"]
          allow: [trackless/engine/hex, trackless/engine/dice, trackless/engine/text, trackless/engine/model,
            trackless/engine/playerview, trackless/engine/gmview, trackless/engine/ruleset]
          deny: *module
        engine:
          list-mode: lax
          files: ["**/engine/*.go", "!$test"]
          allow: [trackless/engine/hex, trackless/engine/dice, trackless/engine/text, trackless/engine/model,
            trackless/engine/playerview, trackless/engine/gmview, trackless/engine/ruleset,
            trackless/engine/encounter]
          deny: *module
        formats:
          list-mode: lax
          files: ["**/engine/format/**", "**/engine/worldgen/*.go", "!$test"]
          allow: [trackless/engine/hex, trackless/engine/dice, trackless/engine/text, trackless/engine/model,
            trackless/engine/format]
          deny: *module
        store:
          list-mode: lax
          files: ["**/store/**", "!$test"]
          allow: [trackless/engine, trackless/migrations, trackless/store]
          deny: *module
        message:
          list-mode: lax
          files: ["**/bot/message/**", "!$test"]
          allow: [trackless/engine/text, trackless/bot/message]
          deny: *module
        command:
          list-mode: lax
          files: ["**/bot/command/*.go", "!$test"]
          allow: [trackless/engine/hex, trackless/engine/dice, trackless/engine/text, trackless/engine/model,
            trackless/bot/message]
          deny: *module
        render:
          list-mode: lax
          files: ["**/bot/render/**", "!$test"]
          allow: [trackless/engine/hex, trackless/engine/dice, trackless/engine/text, trackless/engine/model,
            trackless/engine/playerview, trackless/engine/gmview, trackless/engine/ruleset, trackless/bot/message,
            trackless/bot/command, trackless/bot/render]
          deny: *module
        outbox:
          list-mode: lax
          files: ["**/bot/outbox/*.go", "!$test"]
          allow: [trackless/engine/hex, trackless/engine/dice, trackless/engine/text, trackless/engine/model,
            trackless/engine/playerview, trackless/engine/gmview, trackless/engine/ruleset,
            trackless/engine/panicerror, trackless/store$, trackless/bot/message, trackless/bot/render,
            trackless/bot/backoff, trackless/bot/errorlog]
          deny: *module
        app:
          list-mode: lax
          files: ["**/bot/app/*.go", "!$test"]
          allow: [trackless/engine, trackless/store, trackless/bot/command, trackless/bot/message,
            trackless/bot/render, trackless/bot/outbox, trackless/bot/errorlog, trackless/bot/keyedqueue]
          deny: *module
        handler:
          list-mode: lax
          files: ["**/bot/handler/**", "!$test"]
          allow: [trackless/engine, trackless/store, trackless/bot/app, trackless/bot/command, trackless/bot/handler,
            trackless/bot/message, trackless/bot/render, trackless/bot/upload]
          deny: *module
        scheduler:
          list-mode: lax
          files: ["**/bot/scheduler/*.go", "!$test"]
          allow: [trackless/store$, trackless/bot/app, trackless/bot/backoff]
          deny: *module
        discord:
          list-mode: lax
          files: ["**/bot/discord/**", "!$test"]
          allow: [trackless/bot/discord, trackless/bot/command, trackless/bot/message, trackless/bot/render$,
            trackless/bot/backoff, trackless/bot/errorlog, trackless/bot/keyedqueue]
          deny: *module
        terminal:
          list-mode: lax
          files: ["**/bot/terminal/*.go", "!$test"]
          allow: [trackless/engine/model, trackless/store$, trackless/bot/app, trackless/bot/command,
            trackless/bot/handler$, trackless/bot/message, trackless/bot/render$, trackless/bot/scheduler]
          deny: *module
        transport:
          files: ["$all", "!**/bot/discord/**", "!**/bot/bench/**"]
          deny: [{ pkg: github.com/bwmarrin/discordgo, desc: only the Discord transport knows Discord }]
  exclusions:
    presets: [std-error-handling]
    rules:
      # A struct tag cannot be wrapped.
      - { linters: [lll], source: '[` ]help:"' }
formatters:
  enable: [gofmt]
