#!/bin/sh
set -eu
heading=$(printf '%s' "${title:-Untitled}" | sed 's/&/\&amp;/g; s/</\&lt;/g; s/>/\&gt;/g')

mkdir -p build
cp site/style.css build/
cat >build/index.html <<HTML
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>$heading</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="style.css">
<main>
  <p class="status">Built $(date -u '+%Y-%m-%d %H:%M:%S') UTC</p>
  <h1>$heading</h1>
  <p class="lead">A TOSCA blueprint built this page, and serves it from your own machine.
    <span lang="zh">此页面由 TOSCA 蓝图生成，并运行在你自己的机器上。</span></p>
  <ul>
    <li><h2>Change it</h2>Update the stack with another title. The plan shows which scripts will run.
      <span lang="zh">用新的标题更新资源栈，执行计划会列出将要运行的脚本。</span></li>
    <li><h2>Make it yours</h2>Open the template in the designer, and edit its nodes and scripts.
      <span lang="zh">在设计器中打开模板，编辑其中的节点和脚本。</span></li>
    <li><h2>Remove it</h2>Delete the stack. The server stops, and its files go with it.
      <span lang="zh">删除资源栈后，服务随即停止，文件也一并清除。</span></li>
  </ul>
</main>
</html>
HTML
echo "Built index.html and style.css"
