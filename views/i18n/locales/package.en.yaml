package.file_not_found: No recent version of this template has that file.
package.file_gone: "{{.path}} was in a version that has been deleted. Under Files, upload it again or remove it."
package.file_damaged: "{{.path}} has characters that a text cannot hold. Upload it as a file instead."
