const WAVE = "argocd.argoproj.io/sync-wave";

/** e2e/argocd/controllers changes the wave of a chart's Deployment under a running pod. */
function withoutDeploymentWave(helm) {
  if (!helm?.valuesObject) return helm;
  const { [WAVE]: _wave, ...deploymentAnnotations } = helm.valuesObject.deploymentAnnotations ?? {};
  return { ...helm, valuesObject: { ...helm.valuesObject, deploymentAnnotations } };
}

/**
 * An Application without what only tells Argo CD how to compare and sync, and which Application holds what.
 * e2e/argocd/layout takes a released cluster through these with the real Argo CD.
 */
export function withoutSyncSettings(item) {
  if (item?.kind !== "Application") return item;
  const { annotations, ...metadata } = item.metadata;
  const { syncPolicy, ignoreDifferences: _ignored, source, ...spec } = item.spec;
  const parameters = source.plugin?.parameters.filter(({ name }) => name !== "slice");
  return {
    ...item,
    metadata: { ...metadata, wave: annotations[WAVE] },
    spec: {
      ...spec,
      automated: syncPolicy.automated,
      source: {
        ...source,
        helm: withoutDeploymentWave(source.helm),
        plugin: source.plugin && { ...source.plugin, parameters },
      },
    },
  };
}
