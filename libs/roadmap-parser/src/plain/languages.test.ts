import { expect, test } from '@jest/globals';
import { problems, table } from '../../test/documents.js';
import { lexiconKey } from '../cells/keyword.js';
import { parsePlainRoadmap } from '../index.js';
import { FOREIGN_STATUSES } from './languages.js';
import { plainLexicon } from './plain-row.js';

const parse = (text, options) => parsePlainRoadmap(text, 'ROADMAP.md', options);
const stateOf = ({ statusDoubt, unknownStatus, shelved, status }) =>
  statusDoubt ? 'doubt' : unknownStatus ? 'unknown' : (shelved ?? status);
const states = (text, options) => parse(text, options).rows.map(stateOf);

test('each status word is written as cells are compared, and stands for a known one', () => {
  const { meanings } = plainLexicon();
  const isWrong = ([word, english]) => lexiconKey(word) !== word || meanings.has(word) || !meanings.has(english);
  expect([...FOREIGN_STATUSES].filter(isWrong)).toEqual([]);
});

test.each([
  ['Hecho', 'done'],
  ['Concluído (v1.2)', 'done'],
  ['Completado 100%', 'done'],
  ['已完成', 'done'],
  ['✅ Hecho en la versión dos', 'done'],
  ['🔶 进行中', 'in-progress'],
  ['❌ 미구현', 'planned'],
  ['À faire', 'planned'],
  ['Отложено', 'parked'],
  ['✅ Pendiente', 'doubt'],
  ['Hecho (falta la interfaz)', 'doubt'],
  ['完成（待测试）', 'doubt'],
  ['No hecho', 'unknown'],
  ['Hecho a medias', 'unknown'],
  ['基本完成', 'unknown'],
])('the status %j is %s', (cell, state) => expect(states(table('Task | Status', `Pay | ${cell}`))).toEqual([state]));

test("a team's own meaning wins", () => {
  const options = { statuses: { pendiente: 'parked' } };
  expect(states(`${table('Task | Status', 'Pay | Pendiente')}## Pendiente\n- Mail`, options)).toEqual([
    'parked',
    'parked',
  ]);
});

test.each([
  ['## Hecho\n- Tienda\n## Próximos pasos\n- Pagos\n## Mejoras futuras\n- Correo', ['done', 'planned', 'idea']],
  ['## 已完成\n- 商店\n## 计划中\n- 支付\n## 非目标\n- 邮件\n## 原则\n- 简单', ['done', 'planned', 'retired']],
  ['已完成：\n- 商店\n\n待办：\n- 支付', ['done', 'planned']],
  ['## Fase 1: Loja\nEstado: concluído\n## Fase 2: Pagar\nEstado: pendente', ['done', 'planned']],
  ['- [ ] Pagar\n## Critérios de aceite\n- [ ] Rápido', ['planned']],
  [table('# | Tarea | Prioridad | Estado', '1 | Tienda | 2 | hecho', '2 | Pagos | 3 | pendiente'), ['done', 'planned']],
  [
    table('版本 | 状态 | 主要目标', '1.0 | 已完成 | 商店', '1.1 | 计划中 | 支付') + '## 1.1：支付\n- 卡',
    ['done', 'planned'],
  ],
])('%j has %j', (text, expected) => expect([states(text), problems(parse(text))]).toEqual([expected, []]));

test('a heading gives no status unless all its words are known', () => {
  const { rows, unread } = parse('- [ ] Tienda\n## Próximos eventos del club\n- Calendario');
  expect([rows.length, unread]).toMatchObject([1, [{ section: 'Próximos eventos del club' }]]);
});
