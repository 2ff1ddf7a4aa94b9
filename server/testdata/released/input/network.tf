terraform {
  required_providers {
    huaweicloud = { source = "huawei.com/provider/huaweicloud" }
  }
}

variable "name" {
  type = string
}

resource "huaweicloud_vpc" "main" {
  name = var.name
  cidr = "10.8.0.0/16"
}
