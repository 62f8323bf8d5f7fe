# Debian 12 or 13.
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
RUN apt-get update -qq && apt-get install -y -qq --no-install-recommends make
WORKDIR /source
COPY Makefile ./
COPY mk mk
RUN make deps-build
COPY include include
COPY src src
COPY openapi.yaml ./
# Optional tables to bake in as well, such as "4x4-multi 5x5".
ARG TABLES=
RUN make && strip build/taquin \
    && build/taquin tables build --tables /tables \
    && build/taquin tables build --tables /tables ${TABLES} \
    && rm /tables/*.lock
# The packages that hold the binary's libraries, whose names differ between Debian's releases.
RUN objdump -p build/taquin | awk '$1 == "NEEDED" { print "*/" $2 }' \
    | xargs dpkg-query --search | cut -d: -f1 | sort -u >/packages

FROM ${BASE}
COPY --from=build /packages /usr/share/doc/taquin/packages
RUN apt-get update -qq \
    && xargs apt-get install -y -qq --no-install-recommends </usr/share/doc/taquin/packages \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /tables /usr/share/taquin
COPY --from=build /source/build/taquin /usr/local/bin/taquin
COPY LICENSE /usr/share/doc/taquin/LICENSE
# To move the port, set TAQUIN_PORT: the health check reads it too, but cannot see serve's flags.
ENV TAQUIN_HOST=0.0.0.0 TAQUIN_TABLES=/usr/share/taquin
USER 65532:65532
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s --start-period=5s CMD ["taquin", "healthcheck"]
ENTRYPOINT ["taquin"]
CMD ["serve"]
