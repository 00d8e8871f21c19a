import { Badge, Button, Group, Stack } from '@mantine/core';
import { keepPreviousData } from '@tanstack/react-query';
import { useState } from 'react';
import type { EndpointVersion } from '#client/index.js';
import { useCan, useChange, useRead } from '../session/workspace.js';
import { Confirm } from '../ui/dialog.js';
import { Hint, Panel } from '../ui/page.js';
import { TwoLines } from '../ui/rows.js';
import { announce, Loaded } from '../ui/states.js';
import { Time } from '../ui/time.js';
import { changesBetween } from './form/draft.js';
import { SettingsFacts } from './settings-facts.js';

const PAGE_SIZE = 6;

function VersionDialog({ id, version, onClose }: { id: string; version: EndpointVersion; onClose: () => void }) {
  const canManage = useCan('manage');
  const rollback = useChange((client) => client.endpoints.rollback(id, version.version), {
    onSuccess() {
      announce(`The settings of version ${version.version} are back.`);
      onClose();
    },
  });
  return (
    <Confirm
      title={`Version ${version.version}`}
      action="Roll back"
      size="lg"
      isDisabled={!canManage}
      progress={rollback}
      onConfirm={rollback.mutate}
      onClose={onClose}
    >
      <SettingsFacts settings={version} />
      <Hint>
        {canManage
          ? 'Rolling back makes these settings a new version. Secrets and tokens replaced since do not come back.'
          : 'Rolling back needs the manage scope.'}
      </Hint>
    </Confirm>
  );
}

// Credentials are masked, so a change to one alone cannot be seen.
const describe = (version: EndpointVersion, before?: EndpointVersion): string =>
  before ? changesBetween(before, version).join(', ') || 'Credentials' : 'Created';

export function Versions({ id }: { id: string }) {
  const [offset, setOffset] = useState(0);
  const [opened, setOpened] = useState<EndpointVersion>();
  // The extra one tells what the last on the page changed.
  const query = useRead(
    ['versions', id, offset],
    (client, options) => client.endpoints.versions(id, { offset, limit: PAGE_SIZE + 1 }, options),
    {
      placeholderData: keepPreviousData,
    },
  );
  return (
    <Panel title="Versions">
      <Loaded query={query} lines={2}>
        {({ data: versions, offset }) => (
          <Stack gap="sm">
            {versions.slice(0, PAGE_SIZE).map((version, index) => (
              <Group key={version.version} wrap="nowrap" justify="space-between">
                <Stack gap={0} miw={0}>
                  <TwoLines
                    first={describe(version, versions[index + 1])}
                    second={
                      <>
                        Version {version.version} · <Time at={version.createdAt} /> UTC
                      </>
                    }
                  />
                </Stack>
                {offset + index === 0 ? (
                  <Badge>Current</Badge>
                ) : (
                  <Button
                    size="compact-xs"
                    variant="default"
                    flex="none"
                    aria-label={`View version ${version.version}`}
                    onClick={() => setOpened(version)}
                  >
                    View
                  </Button>
                )}
              </Group>
            ))}
            {(offset > 0 || versions.length > PAGE_SIZE) && (
              <Group gap="xs">
                <Button
                  size="compact-xs"
                  variant="default"
                  disabled={offset === 0}
                  onClick={() => setOffset(offset - PAGE_SIZE)}
                >
                  Newer
                </Button>
                <Button
                  size="compact-xs"
                  variant="default"
                  disabled={versions.length <= PAGE_SIZE}
                  onClick={() => setOffset(offset + PAGE_SIZE)}
                >
                  Older
                </Button>
              </Group>
            )}
          </Stack>
        )}
      </Loaded>
      {opened && <VersionDialog id={id} version={opened} onClose={() => setOpened(undefined)} />}
    </Panel>
  );
}
