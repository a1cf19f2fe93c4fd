// The workflows cannot run here. `.ci/run` gives them to actionlint, and this holds what that does not know.
import { expect, test } from '@jest/globals';

export function workflows(stage) {
  const read = (name) => stage.clone.read(`.github/workflows/${name}.yml`);

  test.each(['ci', 'publish'])('%s names the version of its image, since later ones lack libpcre3-dev', (name) => {
    expect(read(name).match(/(?<=runs-on: ).*/g)).toEqual(['ubuntu-24.04']);
  });

  test('publishing proves who it is by OIDC, under a Node whose npm can, and holds no secret', () => {
    expect(read('publish')).toContain('id-token: write');
    expect(Number(/node-version: (\d+)/.exec(read('publish'))[1])).toBeGreaterThanOrEqual(24);
    expect(read('publish')).not.toMatch(/secrets\.|_authToken/);
  });
}
