package templates

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"strconv"

	"github.com/google/uuid"

	"stackwright/server/archive"
	"stackwright/server/language"
	"stackwright/server/problem"
	"stackwright/store"
)

//go:embed public
var publicFiles embed.FS

// publicTemplate is a file in public/, or a folder there that is packed as NAME.csar.
// Its ID follows from the name before the ending, so that must never change.
type publicTemplate struct {
	file  string
	title problem.Text
}

// gallery lists the public templates in the order they are shown. Each file holds its own description.
var gallery = []publicTemplate{
	{"local-site.csar", problem.Text{En: "A site on this machine", Zh: "运行在本机的网站"}},
	{"single-server.yaml", problem.Text{En: "A server in its own network", Zh: "独立网络中的云服务器"}},
	{"load-balanced-web.yaml", problem.Text{En: "Load-balanced web servers", Zh: "负载均衡的 Web 服务器"}},
	{"three-tier-mysql.yaml", problem.Text{En: "Three-tier site with MySQL", Zh: "带 MySQL 的三层网站"}},
	{"serverless-api.yaml", problem.Text{En: "Serverless API", Zh: "Serverless API 服务"}},
	{"landing-zone-network.yaml", problem.Text{En: "Landing-zone network", Zh: "基础网络（Landing Zone）"}},
	{"server-with-volumes.yaml", problem.Text{En: "A server with data volumes", Zh: "挂载数据盘的云服务器"}},
	{"static-files-bucket.yaml", problem.Text{En: "Buckets for a site's static files", Zh: "存放网站静态文件的桶"}},
	{"kubernetes-web-app.yaml", problem.Text{En: "Web application on Kubernetes", Zh: "Kubernetes 上的 Web 应用"}},
	{"kubernetes-postgres.yaml", problem.Text{En: "PostgreSQL on Kubernetes", Zh: "Kubernetes 上的 PostgreSQL"}},
	{"kubernetes-job.yaml", problem.Text{En: "Batch job on Kubernetes", Zh: "Kubernetes 上的批处理任务"}},
	{"cluster-with-application.yaml", problem.Text{En: "A cluster with an application", Zh: "带应用的 CCE 集群"}},
	{"subnets-by-zone.tf", problem.Text{En: "A subnet in each zone, in HCL", Zh: "每个可用区一个子网（HCL）"}},
	{"servers-from-a-map.tf", problem.Text{En: "Servers from a map, in HCL", Zh: "按清单创建云服务器（HCL）"}},
}

const publicAuthor = "Stackwright"

func (t publicTemplate) content() ([]byte, error) {
	if !archive.Is(t.file) {
		return publicFiles.ReadFile("public/" + t.file)
	}
	folder, err := fs.Sub(publicFiles, "public/"+stem(t.file))
	if err != nil {
		return nil, err
	}
	files, err := archive.ReadFolder(folder)
	if err != nil {
		return nil, err
	}
	return language.WithMeta(files, "blueprint.yaml").Zip(), nil
}

// PublicID is the ID that the public template of that name has in every installation.
func PublicID(name string) string {
	return uuid.NewSHA1(uuid.NameSpaceURL, []byte("stackwright:public-template/"+name)).String()
}

// SyncPublic brings the library's public templates up to this release. Call it at each start.
// A template whose text has changed gains a version; the versions that stacks were deployed from stay as they are.
func (s *Service) SyncPublic(ctx context.Context) error {
	for position, template := range gallery {
		content, err := template.content()
		if err == nil {
			err = s.syncPublic(ctx, position, template, content)
		}
		if err != nil {
			return fmt.Errorf("adding the public template %s: %w", template.file, err)
		}
	}
	return nil
}

func (s *Service) syncPublic(ctx context.Context, position int, template publicTemplate, content []byte) error {
	file, err := s.examine(ctx, template.file, content)
	if err != nil {
		return err
	}
	version, parts, err := rowsOf(file, publicAuthor, "")
	if err != nil {
		return err
	}
	name := stem(template.file)
	row := store.Template{ID: PublicID(name), Name: name, Public: true, Position: position}
	describe(&row, template.title, file.description)
	return s.store.Transaction(ctx, func(tx *store.Store) error {
		stored, err := tx.LockTemplate(ctx, row.ID)
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return err
		}
		version.TemplateID = row.ID
		version.ID = PublicID(name + "/V" + strconv.Itoa(stored.LatestNumber+1))
		if err != nil {
			return tx.CreateTemplate(ctx, &row, &version, parts)
		}
		if stored.SearchText != row.SearchText || stored.Position != position {
			if err := tx.DescribeTemplate(ctx, row); err != nil {
				return err
			}
		}
		if latest, err := tx.TemplateVersion(ctx, row.ID, 0); err != nil || latest.SHA256 == version.SHA256 {
			return err
		}
		return tx.AddTemplateVersion(ctx, &version, parts, nil)
	})
}
