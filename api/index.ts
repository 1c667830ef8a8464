export type { CheckResult, ListReport, Report, RunReport, Status } from '../harness/report/report.js';
export type { InsertedItem, ToolCall } from '../harness/settings/option-table.js';
export type {
  BaselineOptions,
  CheckOptions,
  ClientFunction,
  ClientOptions,
  GatewayOptions,
  OAuthOptions,
  Progress,
  ToolOptions,
  ToolPage,
  ToolPaging,
} from '../harness/settings/options.js';
export { renderHtml } from '../reports/html/index.js';
export { renderJson } from '../reports/json.js';
export { renderJunit } from '../reports/junit.js';
export { renderMarkdown } from '../reports/markdown.js';
export { renderTerminal } from '../reports/terminal.js';
export { checkClient, checkGateway, checkServer } from './check.js';
