stacks.no_worker: "正在等待执行器：当前没有执行器在运行。管理员可以用“stackwright worker”启动一个。"
stacks.cut_off: "执行器长时间无法连接数据库，已停止本次运行。"
