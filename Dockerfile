FROM python:3.13-slim AS build
WORKDIR /source
COPY pyproject.toml uv.lock README.md ./
COPY domain domain
COPY service service
COPY api api
RUN python -m venv /opt/uv && /opt/uv/bin/pip install --no-cache-dir uv==0.13.15
RUN UV_PROJECT_ENVIRONMENT=/opt/touchline /opt/uv/bin/uv sync \
    --locked --no-dev --no-editable --extra postgres --compile-bytecode --no-managed-python --no-cache

FROM python:3.13-slim
RUN useradd --uid 10001 touchline && install -d -o touchline /data
COPY --from=build /opt/touchline /opt/touchline
ENV PATH=/opt/touchline/bin:$PATH TOUCHLINE_HOST=0.0.0.0 TOUCHLINE_PORT=8000
USER 10001
# Without TOUCHLINE_DATABASE, the store is a SQLite file here.
WORKDIR /data
EXPOSE 8000
HEALTHCHECK --interval=5s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['TOUCHLINE_PORT'])); c.request('GET', '/health/ready'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["touchline", "serve"]
