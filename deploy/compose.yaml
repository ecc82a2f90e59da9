# Fill in .env, and then: docker compose up --detach --build
services:
  app:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: .env
    environment:
      COMPANION_INVITE_CODE: ${COMPANION_INVITE_CODE:?Choose one in deploy/.env}
      COMPANION_PUBLIC_URL: https://${DOMAIN:?Give it in deploy/.env}
      # Safe only because this service publishes no port, so every request has come through Caddy.
      COMPANION_PROXIES: "1"
    volumes:
      - tables:/data
    cap_drop: [ALL]
    restart: unless-stopped

  caddy:
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN}
      APP: app:8000
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

# Without IPv6 here, all who come by IPv6 would seem to have one address, and share its limit on wrong codes.
networks:
  default:
    enable_ipv6: true
    ipam:
      config:
        - subnet: fd7a:b1ec:26c4::/64

volumes:
  tables:
  certificates:
