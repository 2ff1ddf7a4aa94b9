# Untried: no image has been built from this file.
#
# In the unpacked archive:
#   docker build -f docs/Dockerfile -t stackwright .
#   docker run --init --stop-timeout 720 -p 127.0.0.1:8080:8080 -v stackwright:/var/lib/stackwright stackwright
#
# The base's glibc must be no older than that of the machine that ran `make dist`.
FROM debian:trixie-slim

# git fetches the remote modules of trusted environments.
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates git \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home --home-dir /var/lib/stackwright stackwright

COPY stackwright tofu LICENSE /opt/stackwright/
COPY licenses /opt/stackwright/licenses

ENV PATH=/opt/stackwright:$PATH \
    STACKWRIGHT_ADDR=0.0.0.0:8080 \
    STACKWRIGHT_DATA=/var/lib/stackwright/data \
    STACKWRIGHT_CACHE=/var/lib/stackwright/cache
USER 10001
VOLUME /var/lib/stackwright
EXPOSE 8080
ENTRYPOINT ["stackwright"]
CMD ["serve"]
