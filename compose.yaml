# `POSTGRES_PASSWORD=… docker compose up --build` serves http://127.0.0.1:8000. docs/hosting.md has the settings.
name: touchline

services:
  touchline:
    build: .
    ports:
      - "${TOUCHLINE_PUBLISH:-127.0.0.1:8000}:8000"
    environment:
      TOUCHLINE_DATABASE: postgresql://touchline@postgres/touchline
      # Outside the URL, a password needs no percent-encoding.
      PGPASSWORD: &password ${POSTGRES_PASSWORD:?choose a password for PostgreSQL, and put it in .env}
      TOUCHLINE_WORKERS: ${TOUCHLINE_WORKERS:-2}
      # Unless TOUCHLINE_PUBLISH is set, the port is on loopback, and so only loopback's names are answered.
      TOUCHLINE_ALLOWED_HOSTS: ${TOUCHLINE_ALLOWED_HOSTS:-localhost${TOUCHLINE_PUBLISH:+,*}}
      # A proxy on this machine reaches the container from the network's gateway.
      TOUCHLINE_TRUSTED_PROXIES: ${TOUCHLINE_TRUSTED_PROXIES:-${TOUCHLINE_NETWORK:-172.29.83}.1}
      # These name files on this machine, which `secrets` puts in the container.
      TOUCHLINE_SIGNING_KEY: ${TOUCHLINE_SIGNING_KEY:+/run/secrets/signing_key}
      SSL_CERT_FILE: ${SSL_CERT_FILE:+/run/secrets/certificates}
      # These are passed on if they are set.
      TOUCHLINE_HOST_KEY:
      TOUCHLINE_CORS_ORIGINS:
      TOUCHLINE_RATE_LIMIT:
      TOUCHLINE_MAX_CONNECTIONS:
      TOUCHLINE_WEBHOOK_NETWORKS:
      TOUCHLINE_ABANDON_AFTER:
      TOUCHLINE_HEARTBEAT:
      TOUCHLINE_LOG_FORMAT:
      TOUCHLINE_ACCESS_LOG:
    secrets: [signing_key, certificates]
    depends_on:
      postgres:
        condition: service_healthy
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['TOUCHLINE_PORT'])); c.request('GET', '/health/ready'); raise SystemExit(c.getresponse().status != 200)
      interval: 5s
      timeout: 5s
      start_period: 30s
    init: true
    restart: unless-stopped
    logging: &rotated
      driver: local

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: touchline
      POSTGRES_PASSWORD: *password
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the image's first start runs a temporary server on the socket alone.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "touchline"]
      interval: 2s
      retries: 30
    restart: unless-stopped
    logging: *rotated

networks:
  default:
    ipam:
      config:
        - subnet: ${TOUCHLINE_NETWORK:-172.29.83}.0/24
          gateway: ${TOUCHLINE_NETWORK:-172.29.83}.1

secrets:
  signing_key:
    file: ${TOUCHLINE_SIGNING_KEY:-/dev/null}
  certificates:
    file: ${SSL_CERT_FILE:-/dev/null}

volumes:
  postgres:
