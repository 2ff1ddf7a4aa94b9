terraform {
  required_providers {
    huaweicloud = { source = "huawei.com/provider/huaweicloud" }
  }
}

variable "owner" {
  type = string
}

variable "cidr" {
  type    = string
  default = "10.0.0.0/16"
}

variable "size" {
  type    = number
  default = 1
}

variable "token" {
  type      = string
  sensitive = true
}

resource "huaweicloud_vpc" "base" {
  name        = "base-${var.owner}"
  cidr        = var.cidr
  description = var.token
}
