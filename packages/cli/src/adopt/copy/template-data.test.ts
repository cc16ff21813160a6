import { expect, it } from "vitest";
import { dataOfConfiguration, dataOfVersion } from "./template-data.ts";

/** As Auto Scaling describes one with no more than it requires. */
const BARE = {
  ...{ ImageId: "ami-0000000a", InstanceType: "m5.large", KeyName: "", KernelId: "", RamdiskId: "", UserData: "" },
  ...{ SecurityGroups: [], BlockDeviceMappings: [], EbsOptimized: false, InstanceMonitoring: { Enabled: true } },
};
const PLAIN = { ImageId: "ami-0000000a", InstanceType: "m5.large", EbsOptimized: false, Monitoring: { Enabled: true } };
const PROFILE = "arn:aws:iam::111122223333:instance-profile/a";

it.each([
  [{}, {}],
  [{ SecurityGroups: ["sg-0000000a"] }, { SecurityGroupIds: ["sg-0000000a"] }],
  [{ SecurityGroups: ["nodes"] }, { SecurityGroups: ["nodes"] }],
  [
    { SecurityGroups: ["sg-0000000a"], AssociatePublicIpAddress: false },
    {
      NetworkInterfaces: [
        { DeviceIndex: 0, AssociatePublicIpAddress: false, DeleteOnTermination: true, Groups: ["sg-0000000a"] },
      ],
    },
  ],
  [{ IamInstanceProfile: PROFILE }, { IamInstanceProfile: { Arn: PROFILE } }],
  [{ SpotPrice: "0.05" }, { InstanceMarketOptions: { MarketType: "spot", SpotOptions: { MaxPrice: "0.05" } } }],
  [{ PlacementTenancy: "dedicated" }, { Placement: { Tenancy: "dedicated" } }],
  [
    { KeyName: "ops", RamdiskId: "ari-1", KernelId: "aki-1" },
    { KeyName: "ops", RamDiskId: "ari-1", KernelId: "aki-1" },
  ],
  [
    {
      BlockDeviceMappings: [
        { DeviceName: "b", NoDevice: true },
        { DeviceName: "c", VirtualName: "ephemeral0" },
      ],
    },
    {
      BlockDeviceMappings: [
        { DeviceName: "b", NoDevice: "" },
        { DeviceName: "c", VirtualName: "ephemeral0" },
      ],
    },
  ],
])("copies a launch configuration with %j", (has, gets) => {
  expect(dataOfConfiguration({ ...BARE, ...has })).toEqual({ ...PLAIN, ...gets });
});

it("copies a version without what only EC2 may say", () => {
  const reported = { Operator: { Managed: false }, MetadataOptions: { State: "applied", HttpTokens: "required" } };
  expect(dataOfVersion({ ...PLAIN, ...reported })).toEqual({ ...PLAIN, MetadataOptions: { HttpTokens: "required" } });
});
