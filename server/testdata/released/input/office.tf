variable "note" {
  default = "first"
}

module "network" {
  source = "rf://rfs.cn-north-4.myhuaweicloud.com/private/account/network?version=1.0.0"
  name   = "office-${var.note}"
}
