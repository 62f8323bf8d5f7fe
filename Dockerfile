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
    && build/taquin tables build --tables /tables magic-board small 4x4 ${TABLES} \
    && rm /tables/*.lock

FROM ${BASE}
RUN apt-get update -qq \
    && apt-get install -y -qq --no-install-recommends \
        libmicrohttpd12 libcjson1 libxxhash0 libutf8proc2 \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /tables /usr/share/taquin
COPY --from=build /source/build/taquin /usr/local/bin/taquin
COPY LICENSE /usr/share/doc/taquin/LICENSE
ENV TAQUIN_HOST=0.0.0.0 TAQUIN_TABLES=/usr/share/taquin
USER 65532:65532
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s --start-period=5s CMD ["taquin", "healthcheck"]
ENTRYPOINT ["taquin"]
CMD ["serve"]
