# With the token in .env at the top of the checkout:
#   docker compose -f deploy/compose.yaml up -d --build
name: trackless

services:
  trackless:
    build: ..
    image: trackless
    env_file: ../.env
    environment:
      # Whatever .env says, the games stay on the volume and the health check has something to ask.
      DATABASE_PATH: /data/trackless.db
      BACKUP_DIR: /data/backups
      HTTP_ADDR: ":8080"
    volumes:
      - data:/data
    restart: unless-stopped
    # Accepted commands have 20 seconds to finish.
    stop_grace_period: 30s
    mem_limit: 1g # The bot and two upload parsers.
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local # It rotates, which the default does not.

volumes:
  data:
