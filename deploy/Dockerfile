# Built from the top of the checkout: see compose.yaml.
FROM python:3.11-slim

WORKDIR /src
COPY pyproject.toml requirements.txt README.md LICENSE ./
COPY companion companion
COPY migrations migrations
COPY static static
COPY templates templates
RUN python -m venv /opt/companion && /opt/companion/bin/pip install --no-cache-dir '.[postgres]'
RUN install -d -m 700 -o nobody /data

WORKDIR /data
USER nobody
ENV PATH=/opt/companion/bin:$PATH XDG_DATA_HOME=/data
VOLUME /data
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/health')"]
CMD ["sh", "-c", ": ${COMPANION_INVITE_CODE:?is needed on the open internet}; exec companion"]
