services:
  pitboss:
    build: .
    env_file: .env
    environment:
      PITBOSS_DATABASE: /data/pitboss.db
      PITBOSS_HEALTH_PORT: "8080"
    volumes:
      - data:/data
    init: true
    # Docker backs off to one restart a minute. A bad setting stops the bot before it opens a gateway
    # session, so it cannot use up Discord's 1,000 logins a day.
    restart: unless-stopped
    stop_grace_period: 15s

volumes:
  data:
