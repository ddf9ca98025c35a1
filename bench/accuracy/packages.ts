/** Published packages that stand in for clean repositories, tests and docs included. */
export interface Package {
  registry: "npm" | "pypi" | "go" | "maven" | "debian" | "stdlib";
  /** As that registry's client spells it. */
  spec: string;
}

const from = (registry: Package["registry"], specs: string): Package[] =>
  specs
    .trim()
    .split(/\s+/)
    .map((spec) => ({ registry, spec }));

export const PACKAGES = {
  /** Every false alarm in these was read while the rules were written. */
  development: [
    ...from("stdlib", `go python`),
    ...from(
      "npm",
      `fastify@5.2.0 pino@9.5.0 mongoose@8.9.0 sequelize@6.37.5 nodemailer@6.9.16 npm@10.9.2 stripe@17.4.0
       @fastify/jwt@9.0.1 firebase-tools@13.28.0 @octokit/openapi-types@22.2.0 jquery@3.7.1 parse-server@7.4.0
       undici@7.1.0 knex@3.1.0 next-auth@4.24.11 @fastify/oauth2@8.1.0 webpack@5.97.1 mongodb@6.12.0 pm2@5.4.3
       rxjs@7.8.1 eslint@9.17.0 typeorm@0.3.20 passport@0.7.0 socket.io@4.8.1 pg@8.13.1 ioredis@5.4.2 twilio@5.4.0
       puppeteer-core@23.11.1 serverless@3.40.0 oidc-provider@8.6.0 express@4.21.2 koa@2.15.3 mysql2@3.12.0
       @hapi/hapi@21.3.12 jose@5.9.6 openid-client@6.1.7 bullmq@5.34.4 @apollo/server@4.11.2 @node-red/runtime@4.0.8
       @sentry/node@8.47.0 amqplib@0.10.5 ssh2@1.16.0 @strapi/admin@4.25.17`,
    ),
    ...from(
      "pypi",
      `django==5.1.4 requests==2.32.3 flask==3.1.0 sqlalchemy==2.0.36 celery==5.4.0 oauthlib==3.2.2 paramiko==3.5.0
       fastapi==0.115.6 ansible-core==2.18.1 boto3==1.35.80 django-allauth==65.3.0 httpx==0.28.1 scrapy==2.12.0
       djangorestframework==3.15.2 tornado==6.4.2 redis==5.2.1 sphinx==8.1.3 werkzeug==3.1.3 poetry==1.8.5
       sentry-sdk==2.19.2 wagtail==6.3.1 pymongo==4.10.1 twisted==24.11.0 authlib==1.4.0 docker==7.1.0 pip==24.3.1
       kombu==5.4.2 starlette==0.42.0 jupyterhub==5.2.1 pyramid==2.0.2 alembic==1.14.0 pika==1.3.2
       dj-rest-auth==7.0.0 hvac==2.3.0 elasticsearch==8.17.0 pytest==8.3.4 python-gitlab==5.2.0 netmiko==4.5.0`,
    ),
    ...from(
      "go",
      `github.com/gin-gonic/gin@v1.10.0 github.com/cli/cli/v2@v2.63.2 github.com/prometheus/prometheus@v0.300.1
       github.com/jackc/pgx/v5@v5.7.1 helm.sh/helm/v3@v3.16.3 golang.org/x/oauth2@v0.24.0 code.gitea.io/gitea@v1.22.6
       github.com/traefik/traefik/v3@v3.2.2 github.com/caddyserver/caddy/v2@v2.8.4 github.com/gohugoio/hugo@v0.139.4
       github.com/labstack/echo/v4@v4.13.2 github.com/docker/compose/v2@v2.31.0 github.com/restic/restic@v0.17.3
       github.com/syncthing/syncthing@v1.28.1 gorm.io/gorm@v1.25.12 github.com/goreleaser/goreleaser/v2@v2.4.8
       github.com/gofiber/fiber/v2@v2.52.5 github.com/nats-io/nats.go@v1.38.0 github.com/coredns/coredns@v1.12.0
       github.com/minio/minio-go/v7@v7.0.82 github.com/pocketbase/pocketbase@v0.23.12
       github.com/go-git/go-git/v5@v5.12.0 github.com/containerd/containerd/v2@v2.0.1
       github.com/jesseduffield/lazygit@v0.44.1 github.com/go-chi/chi/v5@v5.2.0 github.com/redis/go-redis/v9@v9.7.0
       github.com/spf13/viper@v1.19.0 github.com/prometheus/alertmanager@v0.27.0
       github.com/golang-migrate/migrate/v4@v4.18.1 github.com/gotify/server/v2@v2.6.1
       github.com/hashicorp/packer@v1.11.2 google.golang.org/grpc@v1.69.2 github.com/fatedier/frp@v0.61.1
       github.com/IBM/sarama@v1.43.3`,
    ),
    ...from(
      "maven",
      `org.springframework.security:spring-security-config:6.4.1 org.apache.kafka:kafka-clients:3.9.0
       com.google.guava:guava:33.3.1-jre org.postgresql:postgresql:42.7.4 org.keycloak:keycloak-services:26.0.7
       org.springframework.boot:spring-boot-autoconfigure:3.4.0 org.apache.httpcomponents.client5:httpclient5:5.4.1
       com.squareup.okhttp3:okhttp:4.12.0 org.apache.shiro:shiro-core:2.0.2 io.netty:netty-handler:4.1.116.Final
       org.hibernate.orm:hibernate-core:6.6.4.Final org.apache.tomcat:tomcat-catalina:11.0.2
       org.eclipse.jgit:org.eclipse.jgit:7.1.0.202411261347-r com.zaxxer:HikariCP:6.2.1
       org.springframework:spring-web:6.2.1 org.flywaydb:flyway-core:11.1.0 redis.clients:jedis:5.2.0
       org.eclipse.jetty:jetty-server:12.0.16`,
    ),
    ...from(
      "debian",
      `wordpress php-laravel-framework php-symfony-security-http composer roundcube-core phpmyadmin dokuwiki
       php-guzzlehttp-guzzle libphp-phpmailer mediawiki ruby-devise ruby-actionpack libmojolicious-perl postfixadmin
       fail2ban redmine cacti php-symfony-mailer ruby-omniauth libdbi-perl php-twig`,
    ),
  ],
  /** Only the first scan of these is a fair figure. Before the rules are tuned again, they move above and new ones come. */
  unseen: [
    ...from(
      "npm",
      `axios@1.7.9 mqtt@5.10.3 kafkajs@2.2.4 tedious@18.6.1 ldapjs@3.0.7 @nestjs/core@10.4.15 hexo@7.3.0
       verdaccio@6.0.5 auth0@4.15.0 cassandra-driver@4.7.2 ftp-srv@4.6.3 lighthouse@12.3.0 nano@10.1.4`,
    ),
    ...from(
      "pypi",
      `bottle==0.13.2 falcon==4.0.2 luigi==3.6.0 peewee==3.17.8 tweepy==4.14.0 pymysql==1.1.1
       django-oauth-toolkit==3.0.1 supervisor==4.2.5 locust==2.32.5 mkdocs==1.6.1 datasette==0.65.1 ldap3==2.9.1`,
    ),
    ...from(
      "go",
      `github.com/spf13/cobra@v1.8.1 github.com/go-sql-driver/mysql@v1.8.1 github.com/beego/beego/v2@v2.3.4
       github.com/gorilla/sessions@v1.4.0 github.com/nsqio/nsq@v1.3.0 github.com/go-kit/kit@v0.13.0
       github.com/derailed/k9s@v0.32.7 github.com/knadh/listmonk@v1.1.0`,
    ),
    ...from(
      "maven",
      `org.apache.zookeeper:zookeeper:3.9.3 com.rabbitmq:amqp-client:5.24.0 io.vertx:vertx-core:4.5.11
       org.liquibase:liquibase-core:4.30.0 org.mongodb:mongodb-driver-core:5.2.1`,
    ),
    ...from("debian", `adminer php-monolog ruby-sinatra ruby-sequel libwww-perl ldap-account-manager`),
  ],
} satisfies Record<string, Package[]>;
