package.file_not_found: 此模板最近的版本中都没有该文件。
package.file_gone: "{{.path}} 所在的版本已被删除。请在“文件”中重新上传或移除它。"
package.file_damaged: "{{.path}} 含有文本中不能出现的字符，请改为上传该文件。"
