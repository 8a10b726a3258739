# For Litestream 0.5. REPLICA_URL is where the copy goes, such as s3://bucket/trackless or file:///mnt/usb/trackless.
dbs:
  - path: /var/lib/trackless/trackless.db
    replica:
      url: ${REPLICA_URL}
      sync-interval: 10s

snapshot:
  interval: 24h
  retention: 168h
