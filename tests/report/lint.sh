#!/usr/bin/env bash
# Checks the HTML, CSS and JavaScript of the report and the studio with Debian's tidy, css-tree,
# eslint and typescript.
set -euo pipefail
cd "$(dirname "$0")/../.."
export NODE_PATH=/usr/share/nodejs${NODE_PATH:+:$NODE_PATH}
report=geevo/report/page/assets studio=geevo/studio/page

# The frame's elements are empty until a report fills them.
tidy -quiet -errors --drop-empty-elements no $report/page.html $studio/index.html
node tests/report/lint_css.js $report/page.css
node tests/report/lint_css.js $studio/{,*/}*.css
eslint --format unix --max-warnings 0 $report $studio
tsc --allowJs --checkJs --strict --noEmit --noUnusedLocals --noImplicitReturns --skipLibCheck \
    --target es2020 --lib es2020,dom $report/page.js
tsc --project $studio/jsconfig.json
