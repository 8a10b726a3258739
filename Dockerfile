# Any image with Go, a C compiler, git and CA certificates will do.
ARG BUILDER=docker.io/library/golang:1.27-bookworm

FROM ${BUILDER} AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN deploy/build.sh /image/usr/local/bin/trackless \
 && install -D -m 644 /etc/ssl/certs/ca-certificates.crt /image/etc/ssl/certs/ca-certificates.crt \
 && install -d -m 700 -o 65532 -g 65532 /image/data \
 && install -d -m 1777 /image/tmp

FROM scratch
COPY --from=build /image/ /
USER 65532:65532
WORKDIR /data
VOLUME /data
ENV PATH=/usr/local/bin HTTP_ADDR=:8080
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s CMD ["trackless", "health"]
ENTRYPOINT ["trackless"]
