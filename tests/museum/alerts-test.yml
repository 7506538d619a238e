# For promtool: each rule fires for the exhibit with its fault, and for no other.
rule_files:
  - ../../config/quench-alerts.yml
tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="quench", instance="well"}', values: 1x30}
      - {series: 'quench_up{job="quench", instance="well"}', values: 1x30}
      - {series: 'quench_uptime_seconds{job="quench", instance="well"}', values: 0+60x30}
      - {series: 'quench_finding{instance="well", code="hot", severity="warning"}', values: 0x30}
      - {series: 'up{job="quench", instance="off"}', values: 0x30}
      - {series: 'up{job="quench", instance="stopped"}', values: 1x30}
      - {series: 'quench_up{job="quench", instance="hung"}', values: 1x30}
      - {series: 'quench_uptime_seconds{job="quench", instance="hung"}', values: 500x30}
      - {series: 'quench_uptime_seconds{job="quench", instance="shaky"}', values: 90 5 65 5 65 5+60x25}
      - {series: 'quench_finding{instance="warm", code="hot", severity="warning"}', values: 1x30}
      - {series: 'quench_unseen_losses{instance="well"}', values: 0x30}
      - {series: 'quench_unseen_losses{instance="worn"}', values: 1x30}
      - {series: 'quench_finding{instance="worn", code="loss", severity="warning"}', values: 1x30}
    promql_expr_test:
      - expr: count by (alertname, instance, severity) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="QuenchUnreachable", instance="off", severity="critical"}', value: 1}
          - {labels: '{alertname="QuenchNotRunning", instance="stopped", severity="critical"}', value: 1}
          - {labels: '{alertname="QuenchStalled", instance="hung", severity="critical"}', value: 1}
          - {labels: '{alertname="QuenchRestarting", instance="shaky", severity="warning"}', value: 1}
          - {labels: '{alertname="QuenchFinding", instance="warm", severity="warning"}', value: 1}
          - {labels: '{alertname="QuenchLoss", instance="worn", severity="warning"}', value: 1}
