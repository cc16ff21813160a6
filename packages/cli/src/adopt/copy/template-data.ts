import type { BlockDeviceMapping, LaunchConfiguration } from "@aws-sdk/client-auto-scaling";
import type { RequestLaunchTemplateData, ResponseLaunchTemplateData } from "@aws-sdk/client-ec2";

/** A version's settings as EC2 takes them, which is all but what it reports by itself. */
export function dataOfVersion({ Operator: _, MetadataOptions, ...same }: ResponseLaunchTemplateData) {
  const { State: __, ...options } = MetadataOptions ?? {};
  return { ...same, ...(MetadataOptions && { MetadataOptions: options }) } as RequestLaunchTemplateData;
}

function mappingOf({ DeviceName, VirtualName, Ebs, NoDevice }: BlockDeviceMapping) {
  return NoDevice ? { DeviceName, NoDevice: "" } : { DeviceName, VirtualName: VirtualName || undefined, Ebs };
}

/** A template says whether a node gets a public address on its interface, which must then have the groups too. */
function networkOf({ SecurityGroups: groups = [], AssociatePublicIpAddress }: LaunchConfiguration) {
  const [ids, names] = [true, false].map((isId) => {
    const some = groups.filter((group) => group.startsWith("sg-") === isId);
    return some.length > 0 ? some : undefined;
  });
  if (AssociatePublicIpAddress === undefined) return { SecurityGroupIds: ids, SecurityGroups: names };
  const Groups = groups.length > 0 ? groups : undefined;
  return { NetworkInterfaces: [{ DeviceIndex: 0, AssociatePublicIpAddress, DeleteOnTermination: true, Groups }] };
}

/** The template that launches the same instances as a launch configuration, in which what is unset is empty text. */
export function dataOfConfiguration(found: LaunchConfiguration): RequestLaunchTemplateData {
  const { IamInstanceProfile: profile, SpotPrice, PlacementTenancy, BlockDeviceMappings = [] } = found;
  const data = {
    ImageId: found.ImageId,
    InstanceType: found.InstanceType,
    KeyName: found.KeyName || undefined,
    KernelId: found.KernelId || undefined,
    RamDiskId: found.RamdiskId || undefined,
    UserData: found.UserData || undefined,
    EbsOptimized: found.EbsOptimized,
    // A launch configuration has detailed monitoring unless it says otherwise, and a template has not.
    Monitoring: { Enabled: found.InstanceMonitoring?.Enabled ?? true },
    MetadataOptions: found.MetadataOptions,
    ...networkOf(found),
    ...(BlockDeviceMappings.length > 0 && { BlockDeviceMappings: BlockDeviceMappings.map(mappingOf) }),
    ...(profile && { IamInstanceProfile: profile.startsWith("arn:") ? { Arn: profile } : { Name: profile } }),
    ...(SpotPrice && { InstanceMarketOptions: { MarketType: "spot", SpotOptions: { MaxPrice: SpotPrice } } }),
    ...(PlacementTenancy && { Placement: { Tenancy: PlacementTenancy } }),
  };
  return data as RequestLaunchTemplateData;
}
