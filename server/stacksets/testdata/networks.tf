terraform {
  required_providers {
    huaweicloud = { source = "huawei.com/provider/huaweicloud" }
  }
}

variable "networks" {
  type    = number
  default = 1
}

resource "huaweicloud_vpc" "each" {
  count = var.networks
  name  = "vpc-${count.index}"
  cidr  = "10.0.0.0/16"
}
