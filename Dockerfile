FROM python:3.11.13-slim-bookworm AS build
WORKDIR /source
RUN python -m venv /app
COPY . .
RUN /app/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11.13-slim-bookworm
RUN useradd --uid 10001 --create-home sijill \
    && install -d -o sijill -g sijill /var/lib/sijill /var/cache/sijill
COPY --from=build /app /app
ENV PATH=/app/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    SIJILL_DATA_DIR=/var/lib/sijill \
    SIJILL_CACHE_DIR=/var/cache/sijill
USER 10001
WORKDIR /home/sijill
EXPOSE 8000 8501
CMD ["sijill", "serve", "--host", "0.0.0.0"]
