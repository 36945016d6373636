# Never run: the image is unbuilt. Put SECRET_KEY and POSTGRES_PASSWORD in .env first.
x-sideline: &sideline
  build: .
  init: true
  restart: unless-stopped
  env_file: .env
  volumes: ["home:/home/sideline"]
  environment:
    DATABASE_URL: postgres://sideline@postgres/sideline
    # Apart from the address, in which a password would need percent-encoding.
    PGPASSWORD: ${POSTGRES_PASSWORD:?}
    REDIS_URL: redis://redis/0
  depends_on:
    web: { condition: service_healthy }

services:
  web:
    <<: *sideline
    command: up --host 0.0.0.0
    ports: ["127.0.0.1:8000:8000"]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_started }
    # It listens once it has migrated. Not /healthz, which needs the workers that wait for this.
    healthcheck:
      test: [CMD, python, -c, "import socket; socket.create_connection(('127.0.0.1', 8000))"]
      interval: 5s
      start_period: 5m
  worker:
    <<: *sideline
    command: worker
    deploy: { replicas: 2 }
  beat:
    <<: *sideline
    command: beat
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: sideline
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username sideline
      interval: 5s
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]

volumes:
  home:
  postgres:
