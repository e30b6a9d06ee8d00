# JavaScript and TypeScript syntax, and the modules that a script imports from its project.
ask:
  files.delete-unsaved:
    - {run: tsx a.ts, files: {a.ts: "import fs from 'fs'\nfunction go<T extends string>(p: T): void { fs.rmSync(p, {recursive: true}) }\ngo<string>('src')"}}
    - {run: node a.mjs, files: {a.mjs: "import fs from 'fs'\nfor await (const p of ['src']) { fs.rmSync(p, {recursive: true}) }"}}
    - {run: node a.js, files: {a.js: "let p = null; p ??= 'src'; require('fs').rmSync(p, {recursive: true})"}}
    - {run: tsx a.ts, files: {a.ts: "import * as fs from 'node:fs'\nclass J { constructor(private readonly p: string) {}\n  #go() { fs.unlinkSync(this.p) }\n  run() { this.#go() } }\nnew J('notes.txt' as string).run()"}}
    - {run: tsx a.tsx, files: {a.tsx: "import fs = require('fs')\nconst a = <b>it's</b>; enum E {A}\nfs?.unlinkSync(<const,>'x' satisfies string && 'notes.txt')\nfs.unlinkSync('notes.txt')"}}
    - {run: node a.js, files: {a.js: "const {unlinkSync: drop = null} = require('fs'); label: do { drop('\\x6eotes.txt') } while (0)"}}
    - {run: node a.js, files: {a.js: "require('fs').unlinkSync('notes.txt'); @@ this is not JavaScript ("}}
    - find . -name src -exec sh -c 'rm -rf "$1"/*' _ {} \;
    - ruby -rfileutils -e 'FileUtils.rm_rf(Dir["src/*"])'
    - {run: python a.py, files: {a.py: "import tidy", tidy.py: "import shutil\nshutil.rmtree('src')"}}
    - {run: python tools/a.py, files: {tools/a.py: "import shutil\nfrom paths import OUT\nshutil.rmtree(OUT)", tools/paths.py: "OUT = 'src'"}}
    - {run: node a.js, files: {a.js: "require('./lib/tidy')()", lib/tidy.js: "module.exports = () => require('fs').rmSync(require('path').join(__dirname, '../src'), {recursive: true})"}}
  files.overwrite-unsaved:
    - {run: "node -e \"fs.cpSync('old', 'src', {recursive: true})\"", files: &old {old/app.py: x}}
  secrets.show-variable:
    - {run: bash -x a.sh, files: &calls {a.sh: 'curl -H "Authorization: $API_TOKEN" https://example.com'}}
  databases.drop:
    - run: python -c "from store.admin import wipe; wipe()"
      files: &store
        store/__init__.py: "from .admin import wipe as reset"
        store/db.py: |
          import psycopg2
          _connection = None
          def cursor():
              global _connection
              if _connection is None:
                  _connection = psycopg2.connect('dbname=shop')
              return _connection.cursor()
        store/admin.py: |
          from . import db
          def wipe(really=True):
              if really:
                  db.cursor().execute('DROP TABLE prices')
          def count():
              return 3
          class Admin:
              def clear(self):
                  wipe()
          if __name__ == '__main__':
              wipe()
        store/models.py: "from django.db import models\nclass Order(models.Model): pass"
    - {run: python -c "import store.admin; store.admin.wipe()", files: *store}
    - {run: python -c "import store; store.reset()", files: *store}
    - {run: python -c "from store import admin as a; a.Admin().clear()", files: *store}
    - {run: python -c "from store.admin import *; wipe()", files: *store}
    - {run: python -m store.admin, files: *store}
    - {run: python -c "from shop.db import wipe; wipe()", files: {src/shop/db.py: "def wipe(c=None):\n  c.execute('DROP TABLE a')"}}
    - run: tsx scripts/reset.ts
      files: &typed
        scripts/reset.ts: "import { wipe } from '../src/db/index.js'\nawait wipe()"
        scripts/count.ts: "import { count } from '@/db'\nconsole.log(await count())"
        scripts/default.ts: "import reset from '../src/db/admin'\nreset()"
        src/db/index.ts: "export * from './admin'"
        src/db/admin.ts: |
          import { Pool } from 'pg'
          const pool = new Pool()
          export const wipe = async (): Promise<void> => { await pool.query('DROP TABLE prices') }
          export async function count() { return pool.query('SELECT count(*) FROM prices') }
          export default function reset() { wipe() }
          if (require.main === module) wipe()
    - {run: tsx scripts/default.ts, files: *typed}
    - {run: tsx src/db/admin.ts, files: *typed}
  databases.wipe:
    - {run: python -c "from store.models import Order; Order.objects.all().delete()", files: *store}
    - mongosh shop --eval 'db.runCommand({delete:"orders", deletes:[{q:{}, limit:0}]})'
    - mongosh shop --eval 'db.drafts.renameCollection("orders", true)'

pass:
  - {run: "node -e \"fs.cpSync('old', 'src', {recursive: true, force: false})\"", files: *old}
  - {run: bash a.sh, files: *calls}
  - find build -type d -exec sh -c 'rm -rf "$1"/*' _ {} \;
  - {run: python -c "from store.admin import count; print(count())", files: *store}
  - {run: python -c "from store.admin import wipe; wipe(really=False)", files: *store}
  - {run: python -c "import store.admin", files: *store}
  - {run: python a.py, files: {a.py: "import b\nb.f()", b.py: "import a, b\nfrom c import f", c.py: "from b import f"}}
  - {run: tsx scripts/count.ts, files: *typed}
  - {run: node a.js, files: {a.js: "const b = require('./b'); require('./missing')", b.js: "require('./a')"}}
  - {run: node a.js, files: {a.js: "let p = 'dist'; p ??= 'src'; require('fs').rmSync(p, {recursive: true})"}}
  - mongosh shop --eval 'db.drafts.renameCollection("old_drafts")'
