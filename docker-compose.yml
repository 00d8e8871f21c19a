# One machine, one broker. docs/deployment.md shows how to make the three secrets.
name: malote

services:
  malote:
    build: .
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]
    ports: ['127.0.0.1:${MALOTE_PORT:-8080}:8080']
    environment:
      KAFKA_BROKERS: kafka:9092
      DATABASE_URL: postgres://malote:${POSTGRES_PASSWORD:?make one with openssl rand -hex 24}@postgres/malote
      MALOTE_ADMIN_KEY: ${MALOTE_ADMIN_KEY:?make one with openssl rand -hex 24}
      MALOTE_MASTER_KEY: ${MALOTE_MASTER_KEY:?make one with openssl rand -base64 32}
      MALOTE_PREVIOUS_MASTER_KEY:
      MALOTE_ALLOW_NETWORKS:
      MALOTE_PUBLIC_URL:
      MALOTE_RETENTION_DAYS:
    # Draining takes up to 70 s.
    stop_grace_period: 80s
    depends_on:
      kafka: { condition: service_healthy }
      postgres: { condition: service_healthy }

  kafka:
    image: apache/kafka:4.2.0
    restart: unless-stopped
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: 'false'
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    volumes: ['kafka:/var/lib/kafka/data']
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-broker-api-versions.sh, --bootstrap-server, 'localhost:9092']
      start_period: 60s

  postgres:
    image: postgres:17
    restart: unless-stopped
    command: postgres -c shared_buffers=512MB -c max_wal_size=4GB -c max_locks_per_transaction=256 -c jit=off
    shm_size: 256mb
    environment:
      POSTGRES_USER: malote
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?make one with openssl rand -hex 24}
    volumes: ['postgres:/var/lib/postgresql/data']
    healthcheck:
      # Over TCP, which stays closed while the image sets the database up.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=malote]
      start_period: 60s

volumes:
  kafka:
  postgres:
