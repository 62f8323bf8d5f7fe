# docker compose -f deploy/compose.yaml up --build
name: taquin

x-replica: &replica
  image: taquin
  pull_policy: never
  environment:
    TAQUIN_TRUST_PROXY: "true"
    TAQUIN_DRAIN_DELAY_MS: "2000"
    TAQUIN_GRACE_MS: "10000"
  stop_grace_period: 15s
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  cpus: 2
  mem_limit: 1g

services:
  taquin-1:
    <<: *replica
    build: ..
  taquin-2:
    <<: *replica
  proxy:
    image: nginx:stable
    # Read "Client addresses" in docs/deployment.md before publishing this beyond loopback.
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["./nginx.conf:/etc/nginx/conf.d/default.conf:ro"]
    restart: unless-stopped
    depends_on:
      taquin-1: {condition: service_healthy}
      taquin-2: {condition: service_healthy}

networks:
  default:
    ipam:
      config:
        # What connects to the published port arrives from the gateway. Its address is fixed so that
        # nginx.conf can trust it, and no container, to name the client.
        - {subnet: 172.30.80.0/24, gateway: 172.30.80.1}
