# A managed group, or with an AMI a self-managed one.
variable "name" {}
variable "ami" {}
variable "cluster" {}
variable "subnet_ids" {}
variable "security_group" {}

locals {
  own = var.ami == null ? 0 : 1
}

resource "aws_iam_role" "this" {
  name_prefix = "${var.name}-eks-node-group-"
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" } }]
  })
}

resource "aws_iam_role_policy_attachment" "this" {
  for_each   = toset(["AmazonEKSWorkerNodePolicy", "CloudWatchAgentServerPolicy"])
  role       = aws_iam_role.this.name
  policy_arn = "arn:aws:iam::aws:policy/${each.key}"
}

resource "aws_iam_instance_profile" "this" {
  count       = local.own
  name_prefix = "${var.name}-"
  role        = aws_iam_role.this.name
}

resource "aws_eks_access_entry" "this" {
  count         = local.own
  cluster_name  = var.cluster
  principal_arn = aws_iam_role.this.arn
  type          = "EC2_LINUX"
}

resource "aws_launch_template" "this" {
  name_prefix            = "${var.name}-"
  image_id               = var.ami
  instance_type          = var.ami == null ? null : "m5.large"
  vpc_security_group_ids = [var.security_group]
  update_default_version = true
  user_data = var.ami == null ? null : base64encode(<<-TEXT
    Content-Type: multipart/mixed; boundary="PART"

    --PART
    Content-Type: application/node.eks.aws

    kind: NodeConfig
    spec: {kubelet: {flags: ["--node-labels=work=batch", "--register-with-taints=batch=true:NoSchedule"]}}
    --PART
    Content-Type: text/x-shellscript

    registry-login --password hunter2-in-user-data
    --PART--
  TEXT
  )

  dynamic "iam_instance_profile" {
    for_each = aws_iam_instance_profile.this
    content {
      arn = iam_instance_profile.value.arn
    }
  }
  metadata_options {
    http_tokens                 = "required"
    http_put_response_hop_limit = 2
  }
}

resource "aws_eks_node_group" "this" {
  count                  = 1 - local.own
  cluster_name           = var.cluster
  node_group_name_prefix = "${var.name}-"
  node_role_arn          = aws_iam_role.this.arn
  subnet_ids             = var.subnet_ids
  instance_types         = ["m7i.large", "m5.large"]
  labels                 = { role = var.name }
  tags                   = { Name = var.name }

  launch_template {
    id      = aws_launch_template.this.id
    version = aws_launch_template.this.default_version
  }
  scaling_config {
    min_size     = 1
    max_size     = 3
    desired_size = 2
  }
  update_config {
    max_unavailable_percentage = 33
  }
}

resource "aws_autoscaling_group" "this" {
  count               = local.own
  name_prefix         = "${var.name}-"
  vpc_zone_identifier = var.subnet_ids
  min_size            = 1
  max_size            = 1

  launch_template {
    id      = aws_launch_template.this.id
    version = aws_launch_template.this.latest_version
  }
  tag {
    key                 = "kubernetes.io/cluster/${var.cluster}"
    value               = "owned"
    propagate_at_launch = true
  }
}
