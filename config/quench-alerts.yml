# Example Prometheus rules for Quench exhibits. Scrape their node_exporters as the job "quench".
groups:
  - name: quench
    rules:
      # Exhibits that go off with the breaker at night need a mute interval in Alertmanager.
      - alert: QuenchUnreachable
        expr: up{job="quench"} == 0
        for: 10m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} does not answer. Check its power and its network cable."

      - alert: QuenchNotRunning
        expr: up{job="quench"} == 1 unless on (job, instance) quench_up == 1
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} is on, but the exhibit is not running."

      # This does not depend on the exhibit's clock, which may be wrong.
      - alert: QuenchStalled
        expr: changes(quench_uptime_seconds[5m]) == 0 and quench_up == 1
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "The exhibit on {{ $labels.instance }} has hung or died."

      - alert: QuenchRestarting
        expr: resets(quench_uptime_seconds[1h]) >= 3
        labels:
          severity: warning
        annotations:
          summary: "The exhibit on {{ $labels.instance }} keeps restarting."

      - alert: QuenchLoss
        expr: quench_unseen_losses > 0
        labels:
          severity: warning
        annotations:
          summary: "Stored data on {{ $labels.instance }} was damaged. quench status says what was lost."

      # The finding brings its own severity.
      - alert: QuenchFinding
        expr: quench_finding{code!~"not_running|loss"} == 1
        for: 10m
        annotations:
          summary: "{{ $labels.instance }} reports {{ $labels.code }}. quench status says more."
