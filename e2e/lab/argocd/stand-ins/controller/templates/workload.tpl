apiVersion: apps/v1
kind: {{ .Chart.Annotations.workload }}
metadata:
  name: {{ .Release.Name }}
  namespace: {{ .Release.Namespace }}
  {{- with .Values.deploymentAnnotations }}
  annotations: {{ toJson . }}
  {{- end }}
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: {{ .Chart.Name }} }
  template:
    metadata:
      labels: { app.kubernetes.io/name: {{ .Chart.Name }} }
    spec:
      {{- range $field, $value := pick .Values "nodeSelector" "tolerations" "affinity" }}
      {{ $field }}: {{ toJson $value }}
      {{- end }}
      containers:
        - name: stand-in
          image: registry.example.com/{{ .Chart.Name }}:{{ .Chart.Version }}
