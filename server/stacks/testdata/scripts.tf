terraform {
  required_providers {
    script = { source = "stackwright.internal/builtin/script" }
  }
}

variable "password" {
  type      = string
  sensitive = true
}

variable "last_line" {
  default = "echo started"
}

variable "address" {
  default = "localhost"
}

# Its result is a secret that no plan knows.
resource "terraform_data" "made" {
  input = "made-in-the-run"
}

resource "script_operation" "create" {
  key       = "create"
  workspace = "web"
  host      = { address = var.address }
  run = {
    operation = "Standard.create"
    path      = "create.sh"
    files     = { "create.sh" = base64encode("echo \"$password\"\nprintf '%1995s%s\\n' . \"$late\"\nexport token=token-$((6 * 7))\n") }
    inputs    = { password = var.password, late = sensitive(terraform_data.made.output), port = 8080 }
    outputs   = ["token"]
  }
  undo = {
    operation    = "Standard.delete"
    path         = "delete.sh"
    files        = { "delete.sh" = base64encode("echo \"deleting $what\"") }
    from_outputs = { what = [{ text = "with " }, { output = "token" }] }
  }
}

resource "script_operation" "start" {
  key       = "start"
  workspace = "web"
  host      = { address = var.address }
  run = {
    path   = "start.sh"
    files  = { "start.sh" = base64encode("echo \"got $token\"\n${var.last_line}\n") }
    inputs = { token = script_operation.create.outputs.token }
  }
  undo = {
    path  = "stop.sh"
    files = { "stop.sh" = base64encode("echo stopped") }
  }
}

output "token" {
  value = script_operation.create.outputs.token
}
