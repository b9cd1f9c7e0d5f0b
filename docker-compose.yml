# Neo4j and the dashboard: `docker compose up`. docs/running.md says how to load a corpus.
# Both listen on this machine's loopback only, and the password is made up on the first start.
services:
  password:
    image: neo4j:5.26-community
    entrypoint: ["sh", "-euc"]
    command:
      - |
        test -s /secret/auth && exit
        umask 077
        printf 'neo4j/%s' "$$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')" > /secret/new
        chown 7474:7474 /secret/new
        mv /secret/new /secret/auth
    network_mode: none
    volumes:
      - secret:/secret

  neo4j:
    image: neo4j:5.26-community
    depends_on:
      password:
        condition: service_completed_successfully
    # In a setting's name, _ stands for a dot and __ for an underscore.
    environment:
      NEO4J_AUTH_FILE: /secret/auth
      NEO4J_server_http_enabled: "false"
      NEO4J_server_https_enabled: "false"
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_internal_dbms_cypher__ip__blocklist: "0.0.0.0/0,::/0"
      NEO4J_server_memory_heap_max__size: 2g
      NEO4J_server_memory_pagecache_size: 512m
    ports:
      - "127.0.0.1:7687:7687"
    volumes:
      - data:/data
      - secret:/secret:ro
    healthcheck:
      test: ["CMD", "bash", "-c", ": < /dev/tcp/127.0.0.1/7687"]
      interval: 2s
      retries: 90

  dashboard:
    build: .
    depends_on:
      neo4j:
        condition: service_healthy
    environment:
      NEO4J_URI: bolt://neo4j:7687
      STREAMLIT_SERVER_ALLOWED_HOSTS: localhost 127.0.0.1
    entrypoint: ["sh", "-c", 'NEO4J_PASSWORD="$$(cut -d/ -f2 /secret/auth)" exec valgraph "$$@"', "-"]
    # Inside the container it must listen on every interface; `ports` keeps it to loopback.
    command: ["dashboard", "--host", "0.0.0.0", "--port", "8501", "--no-browser", "--changes"]
    ports:
      - "127.0.0.1:8501:8501"
    volumes:
      - secret:/secret:ro

volumes:
  data:
  secret:
