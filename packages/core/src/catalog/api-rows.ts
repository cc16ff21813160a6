// The fields of Kubernetes' own kinds, and of Karpenter's and Argo CD's. scripts/refresh/api-fields.mjs writes the rows.
// They are text, so that a command that reads no object pays nothing for them.
//
// A kind's row is: apiVersion, kind, program, type. A type's row is its name, then each field as `name:type`:
//   name            text              name!:T       required
//   []T, {}T        a list, a map     (a|b)         one of these words
//   [a,b]T          a list in which these fields tell items apart, and with [=] the whole item
//   T@1.33..1.35    only these releases have it. Either end may be open.

// Read on 2026-12-31.
export const NEWEST_API = { kubernetes: "1.36", karpenter: "1.14", argocd: "3.4" } as const;

export const API_KIND_ROWS: string = `
admissionregistration.k8s.io/v1 MutatingAdmissionPolicy kubernetes MutatingAdmissionPolicy@1.36..
admissionregistration.k8s.io/v1 MutatingAdmissionPolicyBinding kubernetes MutatingAdmissionPolicyBinding@1.36..
admissionregistration.k8s.io/v1 MutatingWebhookConfiguration kubernetes MutatingWebhookConfiguration
admissionregistration.k8s.io/v1 ValidatingAdmissionPolicy kubernetes ValidatingAdmissionPolicy
admissionregistration.k8s.io/v1 ValidatingAdmissionPolicyBinding kubernetes ValidatingAdmissionPolicyBinding
admissionregistration.k8s.io/v1 ValidatingWebhookConfiguration kubernetes ValidatingWebhookConfiguration
apiextensions.k8s.io/v1 CustomResourceDefinition kubernetes CustomResourceDefinition
apiregistration.k8s.io/v1 APIService kubernetes APIService
apps/v1 ControllerRevision kubernetes ControllerRevision
apps/v1 DaemonSet kubernetes DaemonSet
apps/v1 Deployment kubernetes Deployment
apps/v1 ReplicaSet kubernetes ReplicaSet
apps/v1 StatefulSet kubernetes StatefulSet
argoproj.io/v1alpha1 AppProject argocd AppProject
argoproj.io/v1alpha1 Application argocd Application
argoproj.io/v1alpha1 ApplicationSet argocd ApplicationSet
autoscaling/v1 HorizontalPodAutoscaler kubernetes HorizontalPodAutoscaler
autoscaling/v2 HorizontalPodAutoscaler kubernetes HorizontalPodAutoscaler2
batch/v1 CronJob kubernetes CronJob
batch/v1 Job kubernetes Job
certificates.k8s.io/v1 CertificateSigningRequest kubernetes CertificateSigningRequest
coordination.k8s.io/v1 Lease kubernetes Lease
discovery.k8s.io/v1 EndpointSlice kubernetes EndpointSlice
events.k8s.io/v1 Event kubernetes Event2
flowcontrol.apiserver.k8s.io/v1 FlowSchema kubernetes FlowSchema
flowcontrol.apiserver.k8s.io/v1 PriorityLevelConfiguration kubernetes PriorityLevelConfiguration
karpenter.k8s.aws/v1 EC2NodeClass karpenter EC2NodeClass
karpenter.sh/v1 NodePool karpenter NodePool
networking.k8s.io/v1 IPAddress kubernetes IPAddress@1.33..
networking.k8s.io/v1 Ingress kubernetes Ingress
networking.k8s.io/v1 IngressClass kubernetes IngressClass
networking.k8s.io/v1 NetworkPolicy kubernetes NetworkPolicy
networking.k8s.io/v1 ServiceCIDR kubernetes ServiceCIDR@1.33..
node.k8s.io/v1 RuntimeClass kubernetes RuntimeClass
policy/v1 PodDisruptionBudget kubernetes PodDisruptionBudget
rbac.authorization.k8s.io/v1 ClusterRole kubernetes ClusterRole
rbac.authorization.k8s.io/v1 ClusterRoleBinding kubernetes ClusterRoleBinding
rbac.authorization.k8s.io/v1 Role kubernetes Role
rbac.authorization.k8s.io/v1 RoleBinding kubernetes ClusterRoleBinding
resource.k8s.io/v1 DeviceClass kubernetes DeviceClass@1.34..
resource.k8s.io/v1 ResourceClaim kubernetes ResourceClaim2@1.34..
resource.k8s.io/v1 ResourceClaimTemplate kubernetes ResourceClaimTemplate@1.34..
resource.k8s.io/v1 ResourceSlice kubernetes ResourceSlice@1.34..
scheduling.k8s.io/v1 PriorityClass kubernetes PriorityClass
storage.k8s.io/v1 CSIDriver kubernetes CSIDriver
storage.k8s.io/v1 CSINode kubernetes CSINode
storage.k8s.io/v1 CSIStorageCapacity kubernetes CSIStorageCapacity
storage.k8s.io/v1 StorageClass kubernetes StorageClass
storage.k8s.io/v1 VolumeAttachment kubernetes VolumeAttachment
storage.k8s.io/v1 VolumeAttributesClass kubernetes VolumeAttributesClass@1.34..
v1 ConfigMap kubernetes ConfigMap
v1 Endpoints kubernetes Endpoints
v1 Event kubernetes Event
v1 LimitRange kubernetes LimitRange
v1 Namespace kubernetes Namespace
v1 Node kubernetes Node
v1 PersistentVolume kubernetes PersistentVolume
v1 PersistentVolumeClaim kubernetes PersistentVolumeClaim
v1 Pod kubernetes Pod
v1 PodTemplate kubernetes PodTemplate
v1 ReplicationController kubernetes ReplicationController
v1 ResourceQuota kubernetes ResourceQuota
v1 Secret kubernetes Secret
v1 Service kubernetes Service
v1 ServiceAccount kubernetes ServiceAccount
`;

export const API_TYPE_ROWS: string = `
APIService apiVersion kind metadata:ObjectMeta spec:APIServiceSpec status:any
APIServiceSpec caBundle:bytes group groupPriorityMinimum:int insecureSkipTLSVerify:flag service:ServiceReference2 version versionPriority:int
AWSElasticBlockStoreVolumeSource fsType partition:int readOnly:flag volumeID
Affinity nodeAffinity:NodeAffinity podAffinity:PodAffinity podAntiAffinity:PodAffinity
AggregationRule clusterRoleSelectors:[]LabelSelector
AmiSelectorTerms alias id name owner ssmParameter@1.4.. tags:{}text
AppArmorProfile localhostProfile type:(Localhost|RuntimeDefault|Unconfined)
AppProject apiVersion kind metadata:ObjectMeta spec!:Spec6 status:any
Application apiVersion kind metadata:ObjectMeta operation:Operation spec!:Spec4 status:any
ApplicationSet apiVersion kind metadata:ObjectMeta spec!:Spec5 status:any
Apply force:flag
ApplyConfiguration expression
AuditAnnotation key valueExpression
Automated allowEmpty:flag enabled:flag@3.0.. prune:flag selfHeal:flag
AwsCodeCommit allBranches:flag region role tagFilters:[]TagFilters
AzureDevOps accessTokenRef!:TokenRef allBranches:flag api organization! teamProject!
AzureDiskVolumeSource cachingMode:(None|ReadOnly|ReadWrite) diskName diskURI fsType kind:(Dedicated|Managed|Shared) readOnly:flag
AzureFilePersistentVolumeSource readOnly:flag secretName secretNamespace shareName
AzureFileVolumeSource readOnly:flag secretName shareName
Azuredevops api labels:[]text organization! project! repo! tokenRef:TokenRef
Backoff duration factor:long maxDuration
BasicAuth passwordRef!:TokenRef username!
BearerToken tokenRef!:TokenRef
Bitbucket api basicAuth:BasicAuth bearerToken:BearerToken owner! repo!
Bitbucket2 allBranches:flag appPasswordRef!:TokenRef owner! user!
BitbucketServer api! basicAuth:BasicAuth bearerToken:BearerToken caRef:CaRef insecure:flag project! repo!
BitbucketServer2 allBranches:flag api! basicAuth:BasicAuth bearerToken:BearerToken caRef:CaRef insecure:flag project!
BlockDeviceMappings deviceName ebs:Ebs rootVolume:flag
Budgets duration nodes reasons:[=](Underutilized|Empty|Drifted) schedule
CSIDriver apiVersion kind metadata:ObjectMeta spec:CSIDriverSpec
CSIDriverSpec attachRequired:flag fsGroupPolicy nodeAllocatableUpdatePeriodSeconds:long@1.33.. podInfoOnMount:flag preventPodSchedulingIfMissing:flag@1.36.. requiresRepublish:flag seLinuxMount:flag serviceAccountTokenInSecrets:flag@1.35.. storageCapacity:flag tokenRequests:[]TokenRequest volumeLifecycleModes:[=]text
CSINode apiVersion kind metadata:ObjectMeta spec:CSINodeSpec
CSINodeDriver allocatable:VolumeNodeResources name nodeID topologyKeys:[]text
CSINodeSpec drivers:[name]CSINodeDriver
CSIPersistentVolumeSource controllerExpandSecretRef:SecretReference controllerPublishSecretRef:SecretReference driver fsType nodeExpandSecretRef:SecretReference nodePublishSecretRef:SecretReference nodeStageSecretRef:SecretReference readOnly:flag volumeAttributes:{}text volumeHandle
CSIStorageCapacity apiVersion capacity:quantity kind maximumVolumeSize:quantity metadata:ObjectMeta nodeTopology:LabelSelector storageClassName
CSIVolumeSource driver fsType nodePublishSecretRef:LocalObjectReference readOnly:flag volumeAttributes:{}text
CaRef configMapName! key!
Capabilities add:[]text drop:[]text
CapacityRequestPolicy default:quantity validRange:CapacityRequestPolicyRange validValues:[]quantity
CapacityRequestPolicyRange max:quantity min:quantity step:quantity
CapacityRequirements requests:{}quantity
CapacityReservationSelectorTerms id instanceMatchCriteria:(open|targeted)@1.8.. ownerID tags:{}text
CephFSPersistentVolumeSource monitors:[]text path readOnly:flag secretFile secretRef:SecretReference user
CephFSVolumeSource monitors:[]text path readOnly:flag secretFile secretRef:LocalObjectReference user
CertificateSigningRequest apiVersion kind metadata:ObjectMeta spec:CertificateSigningRequestSpec status:any
CertificateSigningRequestSpec expirationSeconds:int extra:{}[]text groups:[]text request:bytes signerName uid usages:[]text username
CinderPersistentVolumeSource fsType readOnly:flag secretRef:SecretReference volumeID
CinderVolumeSource fsType readOnly:flag secretRef:LocalObjectReference volumeID
ClientIPConfig timeoutSeconds:int
ClusterDecisionResource configMapRef! labelSelector:LabelSelector2 name requeueAfterSeconds:long template:Template2 values:{}text
ClusterResourceBlacklist group! kind! name@3.3..
ClusterRole aggregationRule:AggregationRule apiVersion kind metadata:ObjectMeta rules:[]PolicyRule
ClusterRoleBinding apiVersion kind metadata:ObjectMeta roleRef:TypedLocalObjectReference subjects:[]TypedObjectReference
ClusterTrustBundleProjection labelSelector:LabelSelector name optional:flag path signerName
Clusters flatList:flag selector:LabelSelector2 template:Template2 values:{}text
ConfigMap apiVersion binaryData:{}bytes data:{}text immutable:flag kind metadata:ObjectMeta
ConfigMapEnvSource name optional:flag
ConfigMapKeySelector key name optional:flag
ConfigMapNodeConfigSource kubeletConfigKey name namespace resourceVersion uid
ConfigMapProjection items:[]KeyToPath name optional:flag
ConfigMapRef name!
ConfigMapVolumeSource defaultMode:int items:[]KeyToPath name optional:flag
ConnectionTracking tcpEstablishedTimeout:int udpStreamTimeout:int udpTimeout:int
Container args:[]text command:[]text env:[name]EnvVar envFrom:[]EnvFromSource image imagePullPolicy:(Always|IfNotPresent|Never) lifecycle:Lifecycle livenessProbe:Probe name ports:[containerPort,protocol]ContainerPort readinessProbe:Probe resizePolicy:[]ContainerResizePolicy resources:ResourceRequirements restartPolicy restartPolicyRules:[]ContainerRestartRule@1.34.. securityContext:SecurityContext startupProbe:Probe stdin:flag stdinOnce:flag terminationMessagePath terminationMessagePolicy:(FallbackToLogsOnError|File) tty:flag volumeDevices:[devicePath]VolumeDevice volumeMounts:[mountPath]VolumeMount workingDir
ContainerPort containerPort:int hostIP hostPort:int name protocol:(SCTP|TCP|UDP)
ContainerResizePolicy resourceName restartPolicy
ContainerResourceMetricSource container name target:MetricTarget
ContainerRestartRule action exitCodes:ContainerRestartRuleOnExitCodes
ContainerRestartRuleOnExitCodes operator values:[=]int
ControllerRevision apiVersion data:object kind metadata:ObjectMeta revision:long
Counter value:quantity
CounterSet counters:{}Counter name
CpuOptions nestedVirtualization:(enabled|disabled)
CronJob apiVersion kind metadata:ObjectMeta spec:CronJobSpec status:any
CronJobSpec concurrencyPolicy:(Allow|Forbid|Replace) failedJobsHistoryLimit:int jobTemplate:JobTemplateSpec schedule startingDeadlineSeconds:long successfulJobsHistoryLimit:int suspend:flag timeZone
CrossVersionObjectReference apiVersion kind name
CustomResourceColumnDefinition description format jsonPath name priority:int type
CustomResourceConversion strategy webhook:WebhookConversion
CustomResourceDefinition apiVersion kind metadata:ObjectMeta spec:CustomResourceDefinitionSpec status:any
CustomResourceDefinitionNames categories:[]text kind listKind plural shortNames:[]text singular
CustomResourceDefinitionSpec conversion:CustomResourceConversion group names:CustomResourceDefinitionNames preserveUnknownFields:flag scope versions:[]CustomResourceDefinitionVersion
CustomResourceDefinitionVersion additionalPrinterColumns:[]CustomResourceColumnDefinition deprecated:flag deprecationWarning name schema:CustomResourceValidation selectableFields:[]SelectableField served:flag storage:flag subresources:CustomResourceSubresources
CustomResourceSubresourceScale labelSelectorPath specReplicasPath statusReplicasPath
CustomResourceSubresources scale:CustomResourceSubresourceScale status:object
CustomResourceValidation openAPIV3Schema:JSONSchemaProps
DaemonSet apiVersion kind metadata:ObjectMeta spec:DaemonSetSpec status:any
DaemonSetSpec minReadySeconds:int revisionHistoryLimit:int selector:LabelSelector template:PodTemplateSpec updateStrategy:DaemonSetUpdateStrategy
DaemonSetUpdateStrategy rollingUpdate:RollingUpdateDaemonSet type:(OnDelete|RollingUpdate)
Deployment apiVersion kind metadata:ObjectMeta spec:DeploymentSpec status:any
DeploymentSpec minReadySeconds:int paused:flag progressDeadlineSeconds:int replicas:int revisionHistoryLimit:int selector:LabelSelector strategy:DeploymentStrategy template:PodTemplateSpec
DeploymentStrategy rollingUpdate:RollingUpdateDaemonSet type:(Recreate|RollingUpdate)
Destination name namespace server
DestinationServiceAccounts defaultServiceAccount! namespace server!
Device allNodes:flag allowMultipleAllocations:flag attributes:{}DeviceAttribute bindingConditions:[]text bindingFailureConditions:[]text bindsToNode:flag capacity:{}DeviceCapacity consumesCounters:[]DeviceCounterConsumption name nodeAllocatableResourceMappings:{}NodeAllocatableResourceMapping@1.36.. nodeName nodeSelector:NodeSelector taints:[]DeviceTaint
DeviceAttribute bool:flag bools:[]flag@1.36.. int:long ints:[]long@1.36.. string strings:[]text@1.36.. version versions:[]text@1.36..
DeviceCapacity requestPolicy:CapacityRequestPolicy value:quantity
DeviceClaim config:[]DeviceClaimConfiguration constraints:[]DeviceConstraint requests:[]DeviceRequest
DeviceClaimConfiguration opaque:OpaqueDeviceConfiguration requests:[]text
DeviceClass apiVersion kind metadata:ObjectMeta spec:DeviceClassSpec
DeviceClassConfiguration opaque:OpaqueDeviceConfiguration
DeviceClassSpec config:[]DeviceClassConfiguration extendedResourceName selectors:[]DeviceSelector
DeviceConstraint distinctAttribute matchAttribute requests:[]text
DeviceCounterConsumption counterSet counters:{}Counter
DeviceRequest exactly:ExactDeviceRequest firstAvailable:[]DeviceSubRequest name
DeviceSelector cel:ApplyConfiguration
DeviceSubRequest allocationMode:(All|ExactCount) capacity:CapacityRequirements count:long deviceClassName name selectors:[]DeviceSelector tolerations:[]DeviceToleration
DeviceTaint effect:(NoExecute|NoSchedule|None) key timeAdded:time value
DeviceToleration effect:(NoExecute|NoSchedule|None) key operator:(Equal|Exists) tolerationSeconds:long value
Directories exclude:flag path!
Directory exclude include jsonnet:Jsonnet recurse:flag
Disruption budgets:[]Budgets consolidateAfter! consolidationPolicy:(WhenEmpty|WhenEmptyOrUnderutilized|Balanced)
DownwardAPIProjection items:[]DownwardAPIVolumeFile
DownwardAPIVolumeFile fieldRef:ObjectFieldSelector mode:int path resourceFieldRef:ResourceFieldSelector
DownwardAPIVolumeSource defaultMode:int items:[]DownwardAPIVolumeFile
DrySource directory:Directory@3.3.. helm:Helm@3.3.. kustomize:Kustomize2@3.3.. path! plugin:Plugin@3.3.. repoURL! targetRevision!
EC2NodeClass apiVersion kind metadata:ObjectMeta spec:Spec3 status:any
Ebs deleteOnTermination:flag encrypted:flag iops:long kmsKeyID snapshotID throughput:long volumeInitializationRate:int@1.5.. volumeSize volumeType:(standard|io1|io2|gp2|sc1|st1|gp3)
EmptyDirVolumeSource medium sizeLimit:quantity
Endpoint addresses:[=]text conditions:EndpointConditions deprecatedTopology:{}text hints:EndpointHints hostname nodeName targetRef:ObjectReference zone
EndpointAddress hostname ip nodeName targetRef:ObjectReference
EndpointConditions ready:flag serving:flag terminating:flag
EndpointHints forNodes:[]LocalObjectReference@1.33.. forZones:[]LocalObjectReference
EndpointPort appProtocol name port:int protocol:(SCTP|TCP|UDP)
EndpointSlice addressType:(FQDN|IPv4|IPv6) apiVersion endpoints:[]Endpoint kind metadata:ObjectMeta ports:[]EndpointPort
EndpointSubset addresses:[]EndpointAddress notReadyAddresses:[]EndpointAddress ports:[]EndpointPort
Endpoints apiVersion kind metadata:ObjectMeta subsets:[]EndpointSubset
EnvFromSource configMapRef:ConfigMapEnvSource prefix secretRef:ConfigMapEnvSource
EnvVar name value valueFrom:EnvVarSource
EnvVarSource configMapKeyRef:ConfigMapKeySelector fieldRef:ObjectFieldSelector fileKeyRef:FileKeySelector@1.34.. resourceFieldRef:ResourceFieldSelector secretKeyRef:ConfigMapKeySelector
EphemeralContainer args:[]text command:[]text env:[name]EnvVar envFrom:[]EnvFromSource image imagePullPolicy:(Always|IfNotPresent|Never) lifecycle:Lifecycle livenessProbe:Probe name ports:[containerPort,protocol]ContainerPort readinessProbe:Probe resizePolicy:[]ContainerResizePolicy resources:ResourceRequirements restartPolicy restartPolicyRules:[]ContainerRestartRule@1.34.. securityContext:SecurityContext startupProbe:Probe stdin:flag stdinOnce:flag targetContainerName terminationMessagePath terminationMessagePolicy:(FallbackToLogsOnError|File) tty:flag volumeDevices:[devicePath]VolumeDevice volumeMounts:[mountPath]VolumeMount workingDir
EphemeralVolumeSource volumeClaimTemplate:PersistentVolumeClaimTemplate
Event action apiVersion count:int eventTime:time firstTimestamp:time involvedObject:ObjectReference kind lastTimestamp:time message metadata:ObjectMeta reason related:ObjectReference reportingComponent reportingInstance series:EventSeries source:EventSource type
Event2 action apiVersion deprecatedCount:int deprecatedFirstTimestamp:time deprecatedLastTimestamp:time deprecatedSource:EventSource eventTime:time kind metadata:ObjectMeta note reason regarding:ObjectReference related:ObjectReference reportingController reportingInstance series:EventSeries type
EventSeries count:int lastObservedTime:time
EventSource component host
ExactDeviceRequest adminAccess:flag allocationMode:(All|ExactCount) capacity:CapacityRequirements count:long deviceClassName selectors:[]DeviceSelector tolerations:[]DeviceToleration
ExecAction command:[]text
ExemptPriorityLevelConfiguration lendablePercent:int nominalConcurrencyShares:int
ExtVars code:flag name! value!
ExternalDocumentation description url
ExternalMetricSource metric:MetricIdentifier target:MetricTarget
FCVolumeSource fsType lun:int readOnly:flag targetWWNs:[]text wwids:[]text
FileKeySelector key optional:flag path volumeName
FileParameters name path
Files exclude:flag@3.1.. path!
Filters branchMatch targetBranchMatch titleMatch@3.2..
Filters2 branchMatch labelMatch pathsDoNotExist:[]text pathsExist:[]text repositoryMatch
FlexPersistentVolumeSource driver fsType options:{}text readOnly:flag secretRef:SecretReference
FlexVolumeSource driver fsType options:{}text readOnly:flag secretRef:LocalObjectReference
FlockerVolumeSource datasetName datasetUUID
FlowDistinguisherMethod type
FlowSchema apiVersion kind metadata:ObjectMeta spec:FlowSchemaSpec status:any
FlowSchemaSpec distinguisherMethod:FlowDistinguisherMethod matchingPrecedence:int priorityLevelConfiguration:LocalObjectReference rules:[]PolicyRulesWithSubjects
GCEPersistentDiskVolumeSource fsType partition:int pdName readOnly:flag
GRPCAction port:int service
Generators clusterDecisionResource:ClusterDecisionResource clusters:Clusters git:Git list:List matrix:Matrix merge:Merge plugin:Plugin2 pullRequest:PullRequest scmProvider:ScmProvider selector:LabelSelector2
Generators2 clusterDecisionResource:ClusterDecisionResource clusters:Clusters git:Git list:List matrix:any merge:any plugin:Plugin2 pullRequest:PullRequest scmProvider:ScmProvider selector:LabelSelector2
Git directories:[]Directories files:[]Files pathParamPrefix repoURL! requeueAfterSeconds:long revision! template:Template2 values:{}text
GitRepoVolumeSource directory repository revision
Gitea api! insecure:flag labels:[]text@3.1.. owner! repo! tokenRef:TokenRef
Gitea2 allBranches:flag api! insecure:flag owner! tokenRef:TokenRef
Github api appSecretName labels:[]text owner! repo! tokenRef:TokenRef
Github2 allBranches:flag api appSecretName organization! tokenRef:TokenRef
Gitlab api caRef:CaRef insecure:flag labels:[]text project! pullRequestState tokenRef:TokenRef
Gitlab2 allBranches:flag api caRef:CaRef group! includeSharedProjects:flag includeSubgroups:flag insecure:flag tokenRef:TokenRef topic
GlusterfsPersistentVolumeSource endpoints endpointsNamespace path readOnly:flag
GlusterfsVolumeSource endpoints path readOnly:flag
HPAScalingPolicy periodSeconds:int type value:int
HPAScalingRules policies:[]HPAScalingPolicy selectPolicy stabilizationWindowSeconds:int tolerance:quantity@1.33..
HTTPGetAction host httpHeaders:[]HTTPHeader path port:intOrText scheme:(HTTP|HTTPS)
HTTPHeader name value
HTTPIngressPath backend:IngressBackend path pathType:(Exact|ImplementationSpecific|Prefix)
HTTPIngressRuleValue paths:[]HTTPIngressPath
Helm apiVersions:[]text fileParameters:[]FileParameters ignoreMissingValueFiles:flag kubeVersion namespace parameters:[]Parameters passCredentials:flag releaseName skipCrds:flag skipSchemaValidation:flag skipTests:flag valueFiles:[]text values valuesObject:object version
HorizontalPodAutoscaler apiVersion kind metadata:ObjectMeta spec:HorizontalPodAutoscalerSpec status:any
HorizontalPodAutoscaler2 apiVersion kind metadata:ObjectMeta spec:HorizontalPodAutoscalerSpec2 status:any
HorizontalPodAutoscalerBehavior scaleDown:HPAScalingRules scaleUp:HPAScalingRules
HorizontalPodAutoscalerSpec maxReplicas:int minReplicas:int scaleTargetRef:CrossVersionObjectReference targetCPUUtilizationPercentage:int
HorizontalPodAutoscalerSpec2 behavior:HorizontalPodAutoscalerBehavior maxReplicas:int metrics:[]MetricSpec minReplicas:int scaleTargetRef:CrossVersionObjectReference
HostAlias hostnames:[]text ip
HostPathVolumeSource path type:(BlockDevice|CharDevice|Directory|DirectoryOrCreate|File|FileOrCreate|Socket)
HydrateTo targetBranch!
IPAddress apiVersion kind metadata:ObjectMeta spec:IPAddressSpec
IPAddressSpec parentRef:ParentReference
IPBlock cidr except:[]text
ISCSIPersistentVolumeSource chapAuthDiscovery:flag chapAuthSession:flag fsType initiatorName iqn iscsiInterface lun:int portals:[]text readOnly:flag secretRef:SecretReference targetPortal
ISCSIVolumeSource chapAuthDiscovery:flag chapAuthSession:flag fsType initiatorName iqn iscsiInterface lun:int portals:[]text readOnly:flag secretRef:LocalObjectReference targetPortal
Ignore group kind name
IgnoreApplicationDifferences jqPathExpressions:[]text jsonPointers:[]text name
IgnoreDifferences group jqPathExpressions:[]text jsonPointers:[]text kind! managedFieldsManagers:[]text name namespace
ImageVolumeSource pullPolicy:(Always|IfNotPresent|Never) reference
Info name! value!
Ingress apiVersion kind metadata:ObjectMeta spec:IngressSpec status:any
IngressBackend resource:TypedLocalObjectReference service:IngressServiceBackend
IngressClass apiVersion kind metadata:ObjectMeta spec:IngressClassSpec
IngressClassParametersReference apiGroup kind name namespace scope
IngressClassSpec controller parameters:IngressClassParametersReference
IngressRule host http:HTTPIngressRuleValue
IngressServiceBackend name port:ServiceBackendPort
IngressSpec defaultBackend:IngressBackend ingressClassName rules:[]IngressRule tls:[]IngressTLS
IngressTLS hosts:[]text secretName
InitiatedBy automated:flag username
Input parameters:{}any
JSONSchemaProps $ref $schema additionalItems:any additionalProperties:any allOf:[]JSONSchemaProps anyOf:[]JSONSchemaProps default:any definitions:{}JSONSchemaProps dependencies:{}any description enum:[]any example:any exclusiveMaximum:flag exclusiveMinimum:flag externalDocs:ExternalDocumentation format id items:any maxItems:long maxLength:long maxProperties:long maximum:number minItems:long minLength:long minProperties:long minimum:number multipleOf:number not:JSONSchemaProps nullable:flag oneOf:[]JSONSchemaProps pattern patternProperties:{}JSONSchemaProps properties:{}JSONSchemaProps required:[]text title type uniqueItems:flag x-kubernetes-embedded-resource:flag x-kubernetes-int-or-string:flag x-kubernetes-list-map-keys:[]text x-kubernetes-list-type x-kubernetes-map-type x-kubernetes-preserve-unknown-fields:flag x-kubernetes-validations:[rule]ValidationRule
Job apiVersion kind metadata:ObjectMeta spec:JobSpec status:any
JobSpec activeDeadlineSeconds:long backoffLimit:int backoffLimitPerIndex:int completionMode:(Indexed|NonIndexed) completions:int managedBy manualSelector:flag maxFailedIndexes:int parallelism:int podFailurePolicy:PodFailurePolicy podReplacementPolicy:(Failed|TerminatingOrFailed) selector:LabelSelector successPolicy:SuccessPolicy suspend:flag template:PodTemplateSpec ttlSecondsAfterFinished:int
JobTemplateSpec metadata:ObjectMeta spec:JobSpec
Jsonnet extVars:[]ExtVars libs:[]text tlas:[]ExtVars
JwtTokens exp:long iat!:long id
KeyToPath key mode:int path
Kubelet clusterDNS:[]text cpuCFSQuota:flag evictionHard:{}text evictionMaxPodGracePeriod:int evictionSoft:{}text evictionSoftGracePeriod:{}text imageGCHighThresholdPercent:int imageGCLowThresholdPercent:int kubeReserved:{}text maxPods:int podsPerCore:int systemReserved:{}text
Kustomize apiVersions:[]text commonAnnotations:{}text commonAnnotationsEnvsubst:flag commonLabels:{}text components:[]text forceCommonAnnotations:flag forceCommonLabels:flag ignoreMissingComponents:flag@3.0.. images:[]text kubeVersion labelIncludeTemplates:flag@3.0.. labelWithoutSelector:flag namePrefix nameSuffix namespace patches:[]Patches replicas:[]Replicas version
Kustomize2 apiVersions:[]text commonAnnotations:{}text commonAnnotationsEnvsubst:flag commonLabels:{}text components:[]text forceCommonAnnotations:flag forceCommonLabels:flag ignoreMissingComponents:flag images:[]text kubeVersion labelIncludeTemplates:flag labelWithoutSelector:flag namePrefix nameSuffix namespace patches:[]Patches replicas:[]Replicas version
LabelSelector matchExpressions:[]LabelSelectorRequirement matchLabels:{}text
LabelSelector2 matchExpressions:[]MatchExpressions matchLabels:{}text
LabelSelectorRequirement key operator values:[]text
Lease apiVersion kind metadata:ObjectMeta spec:LeaseSpec
LeaseSpec acquireTime:time holderIdentity leaseDurationSeconds:int leaseTransitions:int preferredHolder@1.31.. renewTime:time strategy@1.31..
Lifecycle postStart:LifecycleHandler preStop:LifecycleHandler stopSignal@1.33..
LifecycleHandler exec:ExecAction httpGet:HTTPGetAction sleep:SleepAction tcpSocket:TCPSocketAction
LimitRange apiVersion kind metadata:ObjectMeta spec:LimitRangeSpec
LimitRangeItem default:{}quantity defaultRequest:{}quantity max:{}quantity maxLimitRequestRatio:{}quantity min:{}quantity type
LimitRangeSpec limits:[]LimitRangeItem
LimitResponse queuing:QueuingConfiguration type
LimitedPriorityLevelConfiguration borrowingLimitPercent:int lendablePercent:int limitResponse:LimitResponse nominalConcurrencyShares:int
List elements:[]any elementsYaml template:Template2
LocalObjectReference name
LocalVolumeSource fsType path
ManagedFieldsEntry apiVersion fieldsType fieldsV1:object manager operation subresource time:time
MatchCondition expression name
MatchExpressions key! operator! values:[]text
MatchResources excludeResourceRules:[]NamedRuleWithOperations matchPolicy:(Equivalent|Exact) namespaceSelector:LabelSelector objectSelector:LabelSelector resourceRules:[]NamedRuleWithOperations
Matrix generators!:[]Generators2 template:Template2
Merge generators!:[]Generators2 mergeKeys!:[]text template:Template2
Metadata annotations:{}text labels:{}text
Metadata2 annotations:{}text finalizers:[]text labels:{}text name namespace
MetadataOptions httpEndpoint:(enabled|disabled) httpProtocolIPv6:(enabled|disabled) httpPutResponseHopLimit:long httpTokens:(required|optional)
MetricIdentifier name selector:LabelSelector
MetricSpec containerResource:ContainerResourceMetricSource external:ExternalMetricSource object:ObjectMetricSource pods:ExternalMetricSource resource:ResourceMetricSource type
MetricTarget averageUtilization:int averageValue:quantity type value:quantity
MutatingAdmissionPolicy apiVersion kind metadata:ObjectMeta spec:MutatingAdmissionPolicySpec
MutatingAdmissionPolicyBinding apiVersion kind metadata:ObjectMeta spec:MutatingAdmissionPolicyBindingSpec
MutatingAdmissionPolicyBindingSpec matchResources:MatchResources paramRef:ParamRef policyName
MutatingAdmissionPolicySpec failurePolicy:(Fail|Ignore) matchConditions:[name]MatchCondition matchConstraints:MatchResources mutations:[]Mutation paramKind:ParamKind reinvocationPolicy:(IfNeeded|Never) variables:[]MatchCondition
MutatingWebhook admissionReviewVersions:[]text clientConfig:WebhookClientConfig failurePolicy:(Fail|Ignore) matchConditions:[name]MatchCondition matchPolicy:(Equivalent|Exact) name namespaceSelector:LabelSelector objectSelector:LabelSelector reinvocationPolicy:(IfNeeded|Never) rules:[]RuleWithOperations sideEffects:(None|NoneOnDryRun|Some|Unknown) timeoutSeconds:int
MutatingWebhookConfiguration apiVersion kind metadata:ObjectMeta webhooks:[name]MutatingWebhook
Mutation applyConfiguration:ApplyConfiguration jsonPatch:ApplyConfiguration patchType:(ApplyConfiguration|JSONPatch)
NFSVolumeSource path readOnly:flag server
NamedRuleWithOperations apiGroups:[]text apiVersions:[]text operations:[](*|CONNECT|CREATE|DELETE|UPDATE) resourceNames:[]text resources:[]text scope:(*|Cluster|Namespaced)
Namespace apiVersion kind metadata:ObjectMeta spec:NamespaceSpec status:any
NamespaceResourceBlacklist group! kind!
NamespaceSpec finalizers:[]text
NetworkInterfaces deviceIndex!:int interfaceType!:(interface|efa-only) networkCardIndex!:int
NetworkPolicy apiVersion kind metadata:ObjectMeta spec:NetworkPolicySpec
NetworkPolicyEgressRule ports:[]NetworkPolicyPort to:[]NetworkPolicyPeer
NetworkPolicyIngressRule from:[]NetworkPolicyPeer ports:[]NetworkPolicyPort
NetworkPolicyPeer ipBlock:IPBlock namespaceSelector:LabelSelector podSelector:LabelSelector
NetworkPolicyPort endPort:int port:intOrText protocol:(SCTP|TCP|UDP)
NetworkPolicySpec egress:[]NetworkPolicyEgressRule ingress:[]NetworkPolicyIngressRule podSelector:LabelSelector policyTypes:[](Egress|Ingress)
Node apiVersion kind metadata:ObjectMeta spec:NodeSpec status:any
NodeAffinity preferredDuringSchedulingIgnoredDuringExecution:[]PreferredSchedulingTerm requiredDuringSchedulingIgnoredDuringExecution:NodeSelector
NodeAllocatableResourceMapping allocationMultiplier:quantity capacityKey
NodeClassRef group! kind! name!
NodeConfigSource configMap:ConfigMapNodeConfigSource
NodePool apiVersion kind metadata:ObjectMeta spec!:Spec status:any
NodeSelector nodeSelectorTerms:[]NodeSelectorTerm
NodeSelectorRequirement key operator:(DoesNotExist|Exists|Gt|In|Lt|NotIn) values:[]text
NodeSelectorTerm matchExpressions:[]NodeSelectorRequirement matchFields:[]NodeSelectorRequirement
NodeSpec configSource:NodeConfigSource externalID podCIDR podCIDRs:[=]text providerID taints:[]Taint unschedulable:flag
NonResourcePolicyRule nonResourceURLs:[=]text verbs:[=]text
ObjectFieldSelector apiVersion fieldPath
ObjectMeta annotations:{}text creationTimestamp:time deletionGracePeriodSeconds:long deletionTimestamp:time finalizers:[=]text generateName generation:long labels:{}text managedFields:[]ManagedFieldsEntry name namespace ownerReferences:[uid]OwnerReference resourceVersion selfLink uid
ObjectMetricSource describedObject:CrossVersionObjectReference metric:MetricIdentifier target:MetricTarget
ObjectReference apiVersion fieldPath kind name namespace resourceVersion uid
OpaqueDeviceConfiguration driver parameters:object
Operation info:[]Info initiatedBy:InitiatedBy retry:Retry sync:Sync
OrphanedResources ignore:[]Ignore warn:flag
Overhead podFixed:{}quantity
OwnerReference apiVersion blockOwnerDeletion:flag controller:flag kind name uid
ParamKind apiVersion kind
ParamRef name namespace parameterNotFoundAction selector:LabelSelector
Parameters forceString:flag name value
Parameters2 array:[]text map:{}text name string
ParentReference group name namespace resource
Patches options:{}flag patch path target:Target
PersistentVolume apiVersion kind metadata:ObjectMeta spec:PersistentVolumeSpec status:any
PersistentVolumeClaim apiVersion kind metadata:ObjectMeta spec:PersistentVolumeClaimSpec status:any
PersistentVolumeClaimSpec accessModes:[](ReadOnlyMany|ReadWriteMany|ReadWriteOnce|ReadWriteOncePod) dataSource:TypedLocalObjectReference dataSourceRef:TypedObjectReference resources:VolumeResourceRequirements selector:LabelSelector storageClassName volumeAttributesClassName volumeMode:(Block|Filesystem) volumeName
PersistentVolumeClaimTemplate metadata:ObjectMeta spec:PersistentVolumeClaimSpec
PersistentVolumeClaimVolumeSource claimName readOnly:flag
PersistentVolumeSpec accessModes:[](ReadOnlyMany|ReadWriteMany|ReadWriteOnce|ReadWriteOncePod) awsElasticBlockStore:AWSElasticBlockStoreVolumeSource azureDisk:AzureDiskVolumeSource azureFile:AzureFilePersistentVolumeSource capacity:{}quantity cephfs:CephFSPersistentVolumeSource cinder:CinderPersistentVolumeSource claimRef:ObjectReference csi:CSIPersistentVolumeSource fc:FCVolumeSource flexVolume:FlexPersistentVolumeSource flocker:FlockerVolumeSource gcePersistentDisk:GCEPersistentDiskVolumeSource glusterfs:GlusterfsPersistentVolumeSource hostPath:HostPathVolumeSource iscsi:ISCSIPersistentVolumeSource local:LocalVolumeSource mountOptions:[]text nfs:NFSVolumeSource nodeAffinity:VolumeNodeAffinity persistentVolumeReclaimPolicy:(Delete|Recycle|Retain) photonPersistentDisk:PhotonPersistentDiskVolumeSource portworxVolume:PortworxVolumeSource quobyte:QuobyteVolumeSource rbd:RBDPersistentVolumeSource scaleIO:ScaleIOPersistentVolumeSource storageClassName storageos:StorageOSPersistentVolumeSource volumeAttributesClassName volumeMode:(Block|Filesystem) vsphereVolume:VsphereVirtualDiskVolumeSource
PhotonPersistentDiskVolumeSource fsType pdID
PlacementGroupSelector id name
Plugin env:[]Info name parameters:[]Parameters2
Plugin2 configMapRef!:ConfigMapRef input:Input requeueAfterSeconds:long template:Template2 values:{}text
Pod apiVersion kind metadata:ObjectMeta spec:PodSpec status:any
PodAffinity preferredDuringSchedulingIgnoredDuringExecution:[]WeightedPodAffinityTerm requiredDuringSchedulingIgnoredDuringExecution:[]PodAffinityTerm
PodAffinityTerm labelSelector:LabelSelector matchLabelKeys:[]text mismatchLabelKeys:[]text namespaceSelector:LabelSelector namespaces:[]text topologyKey
PodCertificateProjection certificateChainPath credentialBundlePath keyPath keyType maxExpirationSeconds:int signerName userAnnotations:{}text@1.35..
PodDNSConfig nameservers:[]text options:[]HTTPHeader searches:[]text
PodDisruptionBudget apiVersion kind metadata:ObjectMeta spec:PodDisruptionBudgetSpec status:any
PodDisruptionBudgetSpec maxUnavailable:intOrText minAvailable:intOrText selector:LabelSelector unhealthyPodEvictionPolicy:(AlwaysAllow|IfHealthyBudget)
PodFailurePolicy rules:[]PodFailurePolicyRule
PodFailurePolicyOnExitCodesRequirement containerName operator:(In|NotIn) values:[=]int
PodFailurePolicyOnPodConditionsPattern status type
PodFailurePolicyRule action:(Count|FailIndex|FailJob|Ignore) onExitCodes:PodFailurePolicyOnExitCodesRequirement onPodConditions:[]PodFailurePolicyOnPodConditionsPattern
PodReadinessGate conditionType
PodResourceClaim name resourceClaimName@1.31.. resourceClaimTemplateName@1.31.. source:any@..1.30
PodSchedulingGroup podGroupName
PodSecurityContext appArmorProfile:AppArmorProfile fsGroup:long fsGroupChangePolicy:(Always|OnRootMismatch) runAsGroup:long runAsNonRoot:flag runAsUser:long seLinuxChangePolicy@1.32.. seLinuxOptions:SELinuxOptions seccompProfile:AppArmorProfile supplementalGroups:[]long supplementalGroupsPolicy:(Merge|Strict)@1.31.. sysctls:[]HTTPHeader windowsOptions:WindowsSecurityContextOptions
PodSpec activeDeadlineSeconds:long affinity:Affinity automountServiceAccountToken:flag containers:[name]Container dnsConfig:PodDNSConfig dnsPolicy:(ClusterFirst|ClusterFirstWithHostNet|Default|None) enableServiceLinks:flag ephemeralContainers:[name]EphemeralContainer hostAliases:[ip]HostAlias hostIPC:flag hostNetwork:flag hostPID:flag hostUsers:flag hostname hostnameOverride@1.34.. imagePullSecrets:[name]LocalObjectReference initContainers:[name]Container nodeName nodeSelector:{}text os:LocalObjectReference overhead:{}quantity preemptionPolicy:(Never|PreemptLowerPriority) priority:int priorityClassName readinessGates:[]PodReadinessGate resourceClaims:[name]PodResourceClaim resources:ResourceRequirements@1.32.. restartPolicy:(Always|Never|OnFailure) runtimeClassName schedulerName schedulingGates:[name]LocalObjectReference schedulingGroup:PodSchedulingGroup@1.36.. securityContext:PodSecurityContext serviceAccount serviceAccountName setHostnameAsFQDN:flag shareProcessNamespace:flag subdomain terminationGracePeriodSeconds:long tolerations:[]Toleration topologySpreadConstraints:[topologyKey,whenUnsatisfiable]TopologySpreadConstraint volumes:[name]Volume workloadRef:any@1.35..1.35
PodTemplate apiVersion kind metadata:ObjectMeta template:PodTemplateSpec
PodTemplateSpec metadata:ObjectMeta spec:PodSpec
PolicyRule apiGroups:[]text nonResourceURLs:[]text resourceNames:[]text resources:[]text verbs:[]text
PolicyRulesWithSubjects nonResourceRules:[]NonResourcePolicyRule resourceRules:[]ResourcePolicyRule subjects:[]Subject
PortworxVolumeSource fsType readOnly:flag volumeID
PreferredSchedulingTerm preference:NodeSelectorTerm weight:int
PreservedFields annotations:[]text labels:[]text
PriorityClass apiVersion description globalDefault:flag kind metadata:ObjectMeta preemptionPolicy:(Never|PreemptLowerPriority) value:int
PriorityLevelConfiguration apiVersion kind metadata:ObjectMeta spec:PriorityLevelConfigurationSpec status:any
PriorityLevelConfigurationSpec exempt:ExemptPriorityLevelConfiguration limited:LimitedPriorityLevelConfiguration type
Probe exec:ExecAction failureThreshold:int grpc:GRPCAction httpGet:HTTPGetAction initialDelaySeconds:int periodSeconds:int successThreshold:int tcpSocket:TCPSocketAction terminationGracePeriodSeconds:long timeoutSeconds:int
ProjectedVolumeSource defaultMode:int sources:[]VolumeProjection
PullRequest azuredevops:Azuredevops bitbucket:Bitbucket bitbucketServer:BitbucketServer continueOnRepoNotFoundError:flag@3.2.. filters:[]Filters gitea:Gitea github:Github gitlab:Gitlab requeueAfterSeconds:long template:Template2 values:{}text@3.0..
QueuingConfiguration handSize:int queueLengthLimit:int queues:int
QuobyteVolumeSource group readOnly:flag registry tenant user volume
RBDPersistentVolumeSource fsType image keyring monitors:[]text pool readOnly:flag secretRef:SecretReference user
RBDVolumeSource fsType image keyring monitors:[]text pool readOnly:flag secretRef:LocalObjectReference user
ReplicaSet apiVersion kind metadata:ObjectMeta spec:ReplicaSetSpec status:any
ReplicaSetSpec minReadySeconds:int replicas:int selector:LabelSelector template:PodTemplateSpec
Replicas count!:longOrText name!
ReplicationController apiVersion kind metadata:ObjectMeta spec:ReplicationControllerSpec status:any
ReplicationControllerSpec minReadySeconds:int replicas:int selector:{}text template:PodTemplateSpec
Requirements key! minValues:long operator!:(In|NotIn|Exists|DoesNotExist|Gt|Lt|Gte|Lte) values:[]text
ResourceClaim name request@1.31..
ResourceClaim2 apiVersion kind metadata:ObjectMeta spec:ResourceClaimSpec status:any
ResourceClaimSpec devices:DeviceClaim
ResourceClaimTemplate apiVersion kind metadata:ObjectMeta spec:ResourceClaimTemplateSpec
ResourceClaimTemplateSpec metadata:ObjectMeta spec:ResourceClaimSpec
ResourceFieldSelector containerName divisor:quantity resource
ResourceMetricSource name target:MetricTarget
ResourcePolicyRule apiGroups:[=]text clusterScope:flag namespaces:[=]text resources:[=]text verbs:[=]text
ResourcePool generation:long name resourceSliceCount:long
ResourceQuota apiVersion kind metadata:ObjectMeta spec:ResourceQuotaSpec status:any
ResourceQuotaSpec hard:{}quantity scopeSelector:ScopeSelector scopes:[](BestEffort|CrossNamespacePodAffinity|NotBestEffort|NotTerminating|PriorityClass|Terminating|VolumeAttributesClass)
ResourceRequirements claims:[name]ResourceClaim limits:{}quantity requests:{}quantity
ResourceSlice apiVersion kind metadata:ObjectMeta spec:ResourceSliceSpec
ResourceSliceSpec allNodes:flag devices:[]Device driver nodeName nodeSelector:NodeSelector perDeviceNodeSelection:flag pool:ResourcePool sharedCounters:[]CounterSet
Resources group kind! name! namespace
Retry backoff:Backoff limit:long refresh:flag@3.2..
Role apiVersion kind metadata:ObjectMeta rules:[]PolicyRule
Roles description groups:[]text jwtTokens:[]JwtTokens name! policies:[]text
RollingSync steps:[]Steps
RollingUpdateDaemonSet maxSurge:intOrText maxUnavailable:intOrText
RollingUpdateStatefulSetStrategy maxUnavailable:intOrText partition:int
RuleWithOperations apiGroups:[]text apiVersions:[]text operations:[](*|CONNECT|CREATE|DELETE|UPDATE) resources:[]text scope:(*|Cluster|Namespaced)
RuntimeClass apiVersion handler kind metadata:ObjectMeta overhead:Overhead scheduling:Scheduling
SELinuxOptions level role type user
ScaleIOPersistentVolumeSource fsType gateway protectionDomain readOnly:flag secretRef:SecretReference sslEnabled:flag storageMode storagePool system volumeName
ScaleIOVolumeSource fsType gateway protectionDomain readOnly:flag secretRef:LocalObjectReference sslEnabled:flag storageMode storagePool system volumeName
Scheduling nodeSelector:{}text tolerations:[]Toleration
ScmProvider awsCodeCommit:AwsCodeCommit azureDevOps:AzureDevOps bitbucket:Bitbucket2 bitbucketServer:BitbucketServer2 cloneProtocol filters:[]Filters2 gitea:Gitea2 github:Github2 gitlab:Gitlab2 requeueAfterSeconds:long template:Template2 values:{}text
ScopeSelector matchExpressions:[]ScopedResourceSelectorRequirement
ScopedResourceSelectorRequirement operator:(DoesNotExist|Exists|In|NotIn) scopeName:(BestEffort|CrossNamespacePodAffinity|NotBestEffort|NotTerminating|PriorityClass|Terminating|VolumeAttributesClass) values:[]text
Secret apiVersion data:{}bytes immutable:flag kind metadata:ObjectMeta stringData:{}text type
SecretReference name namespace
SecretVolumeSource defaultMode:int items:[]KeyToPath optional:flag secretName
SecurityContext allowPrivilegeEscalation:flag appArmorProfile:AppArmorProfile capabilities:Capabilities privileged:flag procMount:(Default|Unmasked) readOnlyRootFilesystem:flag runAsGroup:long runAsNonRoot:flag runAsUser:long seLinuxOptions:SELinuxOptions seccompProfile:AppArmorProfile windowsOptions:WindowsSecurityContextOptions
SecurityGroupSelectorTerms id name tags:{}text
SelectableField jsonPath
Service apiVersion kind metadata:ObjectMeta spec:ServiceSpec status:any
ServiceAccount apiVersion automountServiceAccountToken:flag imagePullSecrets:[]LocalObjectReference kind metadata:ObjectMeta secrets:[name]ObjectReference
ServiceAccountTokenProjection audience expirationSeconds:long path
ServiceBackendPort name number:int
ServiceCIDR apiVersion kind metadata:ObjectMeta spec:ServiceCIDRSpec status:any
ServiceCIDRSpec cidrs:[]text
ServicePort appProtocol name nodePort:int port:int protocol:(SCTP|TCP|UDP) targetPort:intOrText
ServiceReference name namespace path port:int
ServiceReference2 name namespace port:int
ServiceSpec allocateLoadBalancerNodePorts:flag clusterIP clusterIPs:[]text externalIPs:[]text externalName externalTrafficPolicy:(Cluster|Local) healthCheckNodePort:int internalTrafficPolicy:(Cluster|Local) ipFamilies:[](IPv4|IPv6) ipFamilyPolicy:(PreferDualStack|RequireDualStack|SingleStack) loadBalancerClass loadBalancerIP loadBalancerSourceRanges:[]text ports:[port,protocol]ServicePort publishNotReadyAddresses:flag selector:{}text sessionAffinity:(ClientIP|None) sessionAffinityConfig:SessionAffinityConfig trafficDistribution type:(ClusterIP|ExternalName|LoadBalancer|NodePort)
SessionAffinityConfig clientIP:ClientIPConfig
SignatureKeys keyID!
SleepAction seconds:long
Source chart directory:Directory helm:Helm kustomize:Kustomize name path plugin:Plugin ref repoURL! targetRevision
SourceHydrator drySource!:DrySource hydrateTo:HydrateTo syncSource!:SyncSource
Spec disruption:Disruption limits:{}longOrText replicas:long@1.8.. template!:Template weight:int
Spec2 expireAfter nodeClassRef!:NodeClassRef requirements!:[]Requirements startupTaints:[]StartupTaints taints:[]StartupTaints terminationGracePeriod
Spec3 amiFamily:(AL2|AL2023|Bottlerocket|Custom|Windows2019|Windows2022|Windows2025) amiSelectorTerms!:[]AmiSelectorTerms associatePublicIPAddress:flag blockDeviceMappings:[]BlockDeviceMappings capacityReservationSelectorTerms:[]CapacityReservationSelectorTerms@1.3.. connectionTracking:ConnectionTracking@1.13.. context cpuOptions:CpuOptions@1.13.. detailedMonitoring:flag instanceProfile instanceStorePolicy:(RAID0) ipPrefixCount:int@1.8.. kubelet:Kubelet metadataOptions:MetadataOptions networkInterfaces:[]NetworkInterfaces@1.11.. placementGroupSelector:PlacementGroupSelector@1.11.. role securityGroupSelectorTerms!:[]SecurityGroupSelectorTerms subnetSelectorTerms!:[]SubnetSelectorTerms tags:{}text userData
Spec4 destination!:Destination ignoreDifferences:[]IgnoreDifferences info:[]Info project! revisionHistoryLimit:long source:Source sourceHydrator:SourceHydrator sources:[]Source syncPolicy:SyncPolicy
Spec5 applyNestedSelectors:flag generators!:[]Generators goTemplate:flag goTemplateOptions:[]text ignoreApplicationDifferences:[]IgnoreApplicationDifferences preservedFields:PreservedFields strategy:Strategy syncPolicy:SyncPolicy2 template!:Template2 templatePatch
Spec6 clusterResourceBlacklist:[]ClusterResourceBlacklist clusterResourceWhitelist:[]ClusterResourceBlacklist description destinationServiceAccounts:[]DestinationServiceAccounts destinations:[]Destination namespaceResourceBlacklist:[]NamespaceResourceBlacklist namespaceResourceWhitelist:[]NamespaceResourceBlacklist orphanedResources:OrphanedResources permitOnlyProjectScopedClusters:flag roles:[]Roles signatureKeys:[]SignatureKeys sourceNamespaces:[]text sourceRepos:[]text syncWindows:[]SyncWindows
StartupTaints effect!:(NoSchedule|PreferNoSchedule|NoExecute) key! timeAdded value
StatefulSet apiVersion kind metadata:ObjectMeta spec:StatefulSetSpec status:any
StatefulSetOrdinals start:int
StatefulSetPersistentVolumeClaimRetentionPolicy whenDeleted whenScaled
StatefulSetSpec minReadySeconds:int ordinals:StatefulSetOrdinals persistentVolumeClaimRetentionPolicy:StatefulSetPersistentVolumeClaimRetentionPolicy podManagementPolicy:(OrderedReady|Parallel) replicas:int revisionHistoryLimit:int selector:LabelSelector serviceName template:PodTemplateSpec updateStrategy:StatefulSetUpdateStrategy volumeClaimTemplates:[]PersistentVolumeClaim
StatefulSetUpdateStrategy rollingUpdate:RollingUpdateStatefulSetStrategy type:(OnDelete|RollingUpdate)
Steps matchExpressions:[]LabelSelectorRequirement maxUpdate:longOrText
StorageClass allowVolumeExpansion:flag allowedTopologies:[]TopologySelectorTerm apiVersion kind metadata:ObjectMeta mountOptions:[]text parameters:{}text provisioner reclaimPolicy:(Delete|Recycle|Retain) volumeBindingMode:(Immediate|WaitForFirstConsumer)
StorageOSPersistentVolumeSource fsType readOnly:flag secretRef:ObjectReference volumeName volumeNamespace
StorageOSVolumeSource fsType readOnly:flag secretRef:LocalObjectReference volumeName volumeNamespace
Strategy deletionOrder@3.2.. rollingSync:RollingSync type
Subject group:LocalObjectReference kind serviceAccount:SecretReference user:LocalObjectReference
SubnetSelectorTerms id tags:{}text
SuccessPolicy rules:[]SuccessPolicyRule
SuccessPolicyRule succeededCount:int succeededIndexes
Sync autoHealAttemptsCount:long dryRun:flag manifests:[]text prune:flag resources:[]Resources revision revisions:[]text source:Source sources:[]Source syncOptions:[]text syncStrategy:SyncStrategy
SyncPolicy automated:Automated managedNamespaceMetadata:Metadata retry:Retry syncOptions:[]text
SyncPolicy2 applicationsSync:(create-only|create-update|create-delete|sync) preserveResourcesOnDeletion:flag
SyncSource path! targetBranch!
SyncStrategy apply:Apply hook:Apply
SyncWindows andOperator:flag@3.0.. applications:[]text clusters:[]text description@3.1.. duration kind manualSync:flag namespaces:[]text schedule timeZone
TCPSocketAction host port:intOrText
TagFilters key! value
Taint effect:(NoExecute|NoSchedule|PreferNoSchedule) key timeAdded:time value
Target annotationSelector group kind labelSelector name namespace version
Template metadata:Metadata spec!:Spec2
Template2 metadata!:Metadata2 spec!:Spec4
TokenRef key! secretName!
TokenRequest audience expirationSeconds:long
Toleration effect:(NoExecute|NoSchedule|PreferNoSchedule) key operator:(Equal|Exists|Gt|Lt) tolerationSeconds:long value
TopologySelectorLabelRequirement key values:[]text
TopologySelectorTerm matchLabelExpressions:[]TopologySelectorLabelRequirement
TopologySpreadConstraint labelSelector:LabelSelector matchLabelKeys:[]text maxSkew:int minDomains:int nodeAffinityPolicy:(Honor|Ignore) nodeTaintsPolicy:(Honor|Ignore) topologyKey whenUnsatisfiable:(DoNotSchedule|ScheduleAnyway)
TypedLocalObjectReference apiGroup kind name
TypedObjectReference apiGroup kind name namespace
ValidatingAdmissionPolicy apiVersion kind metadata:ObjectMeta spec:ValidatingAdmissionPolicySpec status:any
ValidatingAdmissionPolicyBinding apiVersion kind metadata:ObjectMeta spec:ValidatingAdmissionPolicyBindingSpec
ValidatingAdmissionPolicyBindingSpec matchResources:MatchResources paramRef:ParamRef policyName validationActions:[=](Audit|Deny|Warn)
ValidatingAdmissionPolicySpec auditAnnotations:[]AuditAnnotation failurePolicy:(Fail|Ignore) matchConditions:[name]MatchCondition matchConstraints:MatchResources paramKind:ParamKind validations:[]Validation variables:[name]MatchCondition
ValidatingWebhook admissionReviewVersions:[]text clientConfig:WebhookClientConfig failurePolicy:(Fail|Ignore) matchConditions:[name]MatchCondition matchPolicy:(Equivalent|Exact) name namespaceSelector:LabelSelector objectSelector:LabelSelector rules:[]RuleWithOperations sideEffects:(None|NoneOnDryRun|Some|Unknown) timeoutSeconds:int
ValidatingWebhookConfiguration apiVersion kind metadata:ObjectMeta webhooks:[name]ValidatingWebhook
Validation expression message messageExpression reason
ValidationRule fieldPath message messageExpression optionalOldSelf:flag reason:(FieldValueDuplicate|FieldValueForbidden|FieldValueInvalid|FieldValueRequired) rule
Volume awsElasticBlockStore:AWSElasticBlockStoreVolumeSource azureDisk:AzureDiskVolumeSource azureFile:AzureFileVolumeSource cephfs:CephFSVolumeSource cinder:CinderVolumeSource configMap:ConfigMapVolumeSource csi:CSIVolumeSource downwardAPI:DownwardAPIVolumeSource emptyDir:EmptyDirVolumeSource ephemeral:EphemeralVolumeSource fc:FCVolumeSource flexVolume:FlexVolumeSource flocker:FlockerVolumeSource gcePersistentDisk:GCEPersistentDiskVolumeSource gitRepo:GitRepoVolumeSource glusterfs:GlusterfsVolumeSource hostPath:HostPathVolumeSource image:ImageVolumeSource@1.31.. iscsi:ISCSIVolumeSource name nfs:NFSVolumeSource persistentVolumeClaim:PersistentVolumeClaimVolumeSource photonPersistentDisk:PhotonPersistentDiskVolumeSource portworxVolume:PortworxVolumeSource projected:ProjectedVolumeSource quobyte:QuobyteVolumeSource rbd:RBDVolumeSource scaleIO:ScaleIOVolumeSource secret:SecretVolumeSource storageos:StorageOSVolumeSource vsphereVolume:VsphereVirtualDiskVolumeSource
VolumeAttachment apiVersion kind metadata:ObjectMeta spec:VolumeAttachmentSpec status:any
VolumeAttachmentSource inlineVolumeSpec:PersistentVolumeSpec persistentVolumeName
VolumeAttachmentSpec attacher nodeName source:VolumeAttachmentSource
VolumeAttributesClass apiVersion driverName kind metadata:ObjectMeta parameters:{}text
VolumeDevice devicePath name
VolumeMount mountPath mountPropagation:(Bidirectional|HostToContainer|None) name readOnly:flag recursiveReadOnly subPath subPathExpr
VolumeNodeAffinity required:NodeSelector
VolumeNodeResources count:int
VolumeProjection clusterTrustBundle:ClusterTrustBundleProjection configMap:ConfigMapProjection downwardAPI:DownwardAPIProjection podCertificate:PodCertificateProjection@1.34.. secret:ConfigMapProjection serviceAccountToken:ServiceAccountTokenProjection
VolumeResourceRequirements limits:{}quantity requests:{}quantity
VsphereVirtualDiskVolumeSource fsType storagePolicyID storagePolicyName volumePath
WebhookClientConfig caBundle:bytes service:ServiceReference url
WebhookConversion clientConfig:WebhookClientConfig conversionReviewVersions:[]text
WeightedPodAffinityTerm podAffinityTerm:PodAffinityTerm weight:int
WindowsSecurityContextOptions gmsaCredentialSpec gmsaCredentialSpecName hostProcess:flag runAsUserName
`;
