# This image has never been built. Its commands are the ones that CI runs without a container.
FROM python:3.11-slim
RUN --mount=target=/source pip install --no-cache-dir uv \
    && uv pip install --system --no-cache --compile-bytecode \
        --constraints /source/requirements.lock /source \
    && useradd --create-home sideline
USER sideline
WORKDIR /home/sideline
EXPOSE 8000
ENTRYPOINT ["sideline"]
CMD ["up", "--host", "0.0.0.0"]
