/** The fixes that no test can follow, each as a code and the fix's first words, under a comment that says why. */
export const NOT_FOLLOWED = [
  // A broken record does not say what it was.
  ["invalid-adoption", "Restore `adopted`"],
  // Only the user knows the AMI, and e2e/adopt follows these.
  ["old-image-stays", "To reach them, run"],
  ["old-image-stays", "Set adopted.nodeGroups"],
  ["other-image-build", "Set image.id"],
  ["invalid-adopted-templates", "Restore `adopted`"],
];
