// `node check.js FOLDER` names whatever its scripts and style sheets use that the oldest supported
// browsers lack, by MDN's data. `make compat` runs it on the page.
//
// A line with the comment `/* optional */` is let through: the page must work without what it uses.

const fs = require("fs");
const path = require("path");
const acorn = require("acorn");
const data = require("@mdn/browser-compat-data");
const css = require("css-tree");
const ts = require("typescript");

const OLDEST = { chrome: 70, safari: 12, safari_ios: 12 };

/** Whether one of the oldest browsers lacks this entry of MDN's data. */
function isTooNew(feature) {
  const number = (version) => parseFloat(String(version).replace("≤", ""));
  const covers = (oldest) => (span) =>
    !span.prefix && !span.alternative_name && !span.flags &&
    number(span.version_added) <= oldest && !(number(span.version_removed) <= oldest);
  const support = feature?.__compat?.support;
  return Boolean(support) &&
    Object.entries(OLDEST).some(([browser, oldest]) => ![support[browser] ?? []].flat().some(covers(oldest)));
}

// Scripts

const INTERFACES = { ...data.api, ...data.javascript.builtins, ...data.javascript.builtins.Intl };
const own = (table, key) => (table && Object.hasOwn(table, key) ? table[key] : undefined);
const member = (owner, name) => own(owner, name) ?? own(owner, `${name}_static`) ?? own(owner, `${name.replace(/^on/, "")}_event`);

function checkSyntax(file, report) {
  // Both have all the syntax of 2019, but for looking behind. A script that is no module has to
  // run on older browsers too.
  const text = fs.readFileSync(file, "utf8");
  const isModule = /^(import|export) /m.test(text);
  const onToken = ({ value, loc }) => /\(\?<[=!]/.test(value?.pattern) && report(loc.start.line, "a lookbehind");
  try {
    acorn.parse(text, { ecmaVersion: isModule ? 2019 : 5, sourceType: isModule ? "module" : "script", locations: true, onToken });
  } catch (error) {
    report(error.loc.line, "this syntax");
  }
}

/** The entries that `owner.name` may stand for. Without a type, that is every one of this name. */
function members(node, types) {
  const name = node.name.text;
  const type = types.getApparentType(types.getTypeAtLocation(node.expression).getNonNullableType());
  const lineage = (each) => [each.symbol?.name, ...((each.target ?? each).isClassOrInterface() ? types.getBaseTypes(each.target ?? each).flatMap(lineage) : [])];
  const owners = [node.expression.getText(), ...lineage(type)].map((owner) => own(INTERFACES, owner));
  const typed = owners.map((owner) => member(owner, name)).filter(Boolean);
  if (typed.length) return typed;
  const declared = types.getSymbolAtLocation(node.name)?.declarations ?? [];
  if (declared.length && !declared.some(isBuiltIn)) return [];
  // What is only read from an unknown owner is a field of the server's JSON, unless it is in camel case.
  const isCalled = ts.isCallExpression(node.parent) && node.parent.expression === node;
  if (!declared.length && !isCalled && !/[A-Z]/.test(name)) return [];
  return Object.values(INTERFACES).map((owner) => member(owner, name)).filter(Boolean);
}

const isBuiltIn = (declaration) => declaration.getSourceFile().isDeclarationFile;

function checkNames(source, types, report) {
  (function visit(node) {
    let found = [];
    if (ts.isPropertyAccessExpression(node)) {
      found = members(node, types);
    } else if (ts.isIdentifier(node) && node.parent.name !== node && node.parent.propertyName !== node) {
      const isGlobal = types.getSymbolAtLocation(node)?.declarations?.every(isBuiltIn) ?? true;
      if (isGlobal) found = [own(INTERFACES, node.text) ?? member(data.api.Window, node.text)];
    } else if (ts.isCallExpression(node) && node.expression.getText() === "h" && node.arguments[0]?.text) {
      found = [own(data.html.elements, node.arguments[0].text.split(".")[0])];
    }
    if (found.length && found.every(isTooNew)) {
      const named = node.name ?? node.arguments?.[0] ?? node;
      report(source.getLineAndCharacterOfPosition(named.getStart()).line + 1, named.text);
    }
    ts.forEachChild(node, visit);
  })(source);
}

// Style sheets and HTML

const { properties, selectors, types: values, "at-rules": atRules } = data.css;
const FUNCTIONS = Object.assign({}, values.color, values.image, values.gradient, values["transform-function"], values);
const FAMILIES = { viewport_percentage_units_dynamic: /^[dsl]v/, container_query_length_units: /^cq/ };

function styleFeatures(node, { declaration, rule, atrule }) {
  const property = own(properties, declaration?.property);
  const unknown = { __compat: { support: {} } };
  switch (node.type) {
    case "Declaration": {
      if (node.property.startsWith("-")) return [];
      const hasTwo = node.value.children?.size > 1;
      // Gaps came to flexible boxes much later than to grids, so a rule has to say that it is a grid.
      const isGrid = rule?.block.children.some((each) => each.property === "display" && /grid/.test(css.generate(each.value)));
      const layout = isGrid ? "grid_context" : "flex_context";
      return [property ?? unknown, /gap$/.test(node.property) && (property?.[layout] ?? unknown), hasTwo && property?.multiple_keywords];
    }
    case "Identifier":
      return [own(property, node.name)];
    case "Function": {
      const hasCommas = node.children.some((each) => each.value === ",");
      return [own(FUNCTIONS, node.name), /^(rgb|hsl)a?$/.test(node.name) && !hasCommas && values.color.rgb.space_separated_parameters];
    }
    case "Dimension":
      return [values.length[Object.keys(FAMILIES).find((key) => FAMILIES[key].test(node.unit)) ?? node.unit]];
    case "PseudoClassSelector":
    case "PseudoElementSelector": {
      if (node.name.startsWith("-")) return [];
      const inner = node.name === "not" && node.children.first.children;
      return [own(selectors, node.name) ?? unknown, inner && (inner.size > 1 || inner.first.children.size > 1) && selectors.not.selector_list];
    }
    case "NestingSelector":
      return [selectors.nesting];
    case "Raw": // what the parser could not read, such as a nested rule
      return [unknown];
    case "Atrule":
      return [own(atRules, node.name) ?? unknown];
    case "Feature":
      return [own(atRules[atrule.name], node.name.replace(/^(min|max)-/, ""))];
    case "FeatureRange":
      return [atRules.media.range_syntax];
    default:
      return [];
  }
}

function checkStyles(file, report) {
  const tree = css.parse(fs.readFileSync(file, "utf8"), { positions: true, parseCustomProperty: true });
  css.walk(tree, function (node) {
    const context = { ...this, declaration: node.type === "Declaration" ? node : this.declaration };
    if (styleFeatures(node, context).some(isTooNew)) report(node.loc.start.line, css.generate(node).slice(0, 50));
  });
}

function checkMarkup(file, report) {
  fs.readFileSync(file, "utf8").split("\n").forEach((line, index) => {
    for (const [, tag] of line.matchAll(/<(\w+)/g)) if (isTooNew(own(data.html.elements, tag))) report(index + 1, `<${tag}>`);
  });
}

const files = fs.readdirSync(process.argv[2]).map((name) => path.join(process.argv[2], name));
const program = ts.createProgram(files.filter((file) => file.endsWith(".js")), { allowJs: true, target: ts.ScriptTarget.ESNext, types: [] });
for (const file of files) {
  const lines = fs.readFileSync(file, "utf8").split("\n");
  const report = (line, what) => {
    if (lines[line - 1].includes("/* optional */")) return;
    console.log(`${file}:${line}: too new for Chromium ${OLDEST.chrome} or Safari ${OLDEST.safari}: ${what}`);
    process.exitCode = 1;
  };
  if (file.endsWith(".css")) checkStyles(file, report);
  if (file.endsWith(".html")) checkMarkup(file, report);
  if (file.endsWith(".js")) {
    checkSyntax(file, report);
    checkNames(program.getSourceFile(file), program.getTypeChecker(), report);
  }
}
