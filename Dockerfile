FROM golang:1.26-alpine AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=unknown
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.buildVersion=${VERSION}" -o /mergedex ./cmd/mergedex

# The image holds no Postgres: give it MERGEDEX_DATABASE_URL.
FROM alpine:3
# tini reaps the children that git leaves behind.
RUN apk add --no-cache ca-certificates git openssh-client tini \
    && adduser -D -u 10001 -h /data mergedex
COPY --from=build /mergedex /usr/local/bin/mergedex
USER 10001:10001
ENV MERGEDEX_DATA_DIR=/data MERGEDEX_LISTEN=0.0.0.0:8080 MERGEDEX_LOG_FORMAT=json
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["tini", "--", "mergedex"]
CMD ["serve"]
