groups:
  - name: malote
    rules:
      - alert: MaloteDown
        expr: up{job="malote"} == 0 or absent(up{job="malote"})
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: A Malote process cannot be scraped. Its log says why it stopped.

      - alert: MalotePublishingUnavailable
        expr: sum(rate(malote_events_refused_total{code="unavailable"}[5m])) > 0
        for: 6m
        labels: { severity: critical }
        annotations:
          summary: Publishers are being answered 503. Check Kafka, then Postgres, then the gateways' load.

      - alert: MaloteNotRouting
        expr: >-
          sum(rate(malote_events_accepted_total[5m])) > 0
          unless sum(rate(malote_events_routed_total[5m])) > 0
        for: 6m
        labels: { severity: critical }
        annotations:
          summary: Events are accepted and none is routed. Read /readyz on the dispatchers.

      - alert: MaloteConsumerLagging
        # Records wait on the retry topics by design.
        expr: sum by (group) (malote_consumer_lag{topic!~".*retry.*"}) > 100000
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.group }} is over 100,000 records behind. Add processes for that role.'

      - alert: MaloteReadModelBehind
        expr: max(malote_projection_lag_seconds) > 30
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Lists and the console are over 30 s behind. Check Postgres and the projectors.

      - alert: MaloteManyDeadLetters
        expr: >-
          sum(rate(malote_dispatch_outcomes_total{status="dead_letter"}[15m]))
          / sum(rate(malote_dispatch_outcomes_total{status=~"delivered|dead_letter"}[15m])) > 0.05
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Over 5% of dispatches end as dead letters.

      - alert: MaloteBacklogGrowing
        expr: max(malote_backlog_parked) > 1000000 and max(delta(malote_backlog_parked[30m])) > 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: Over a million dispatches wait in Postgres, and more keep coming. Watch its disk.

      - alert: MaloteRecordSetAside
        # The series appears only with its first record, which increase() alone would miss.
        expr: >-
          increase(malote_records_set_aside_total[1h]) > 0
          or (malote_records_set_aside_total unless malote_records_set_aside_total offset 1h)
        labels: { severity: warning }
        annotations:
          summary: A record on {{ $labels.topic }} could not be read. See `malote set-aside list`.
