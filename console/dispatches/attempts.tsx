import { Button, Group, Stack, Text } from '@mantine/core';
import { keepPreviousData } from '@tanstack/react-query';
import { ChevronDown, ChevronUp } from 'lucide-react';
import { useState } from 'react';
import type { Dispatch, DispatchDetail } from '#client/index.js';
import { useCan, useRead } from '../session/workspace.js';
import { formatDuration } from '../ui/format.js';
import { Hint } from '../ui/page.js';
import { PlainText } from '../ui/plain-text.js';
import { Loaded } from '../ui/states.js';
import { Time } from '../ui/time.js';
import { explainStatusCode } from './explain.js';

interface AttemptProps {
  attempt: DispatchDetail['history'][number];
  isLast: boolean;
  isSuccess: boolean;
}

function Attempt({ attempt, isLast, isSuccess }: AttemptProps) {
  const { at, responseStatusCode, responseTime, error, endpointVersion, responseBody, url } = attempt;
  const [wantsAnswer, setWantsAnswer] = useState<boolean>();
  const showsAnswer = wantsAnswer ?? isLast;
  return (
    <Stack component="li" gap={6}>
      <Group gap="xs" justify="space-between" wrap="nowrap" align="flex-start">
        <Text size="sm" fw={600} c={isSuccess ? 'var(--good)' : 'var(--bad)'}>
          {[responseStatusCode && explainStatusCode(responseStatusCode), error].filter(Boolean).join(': ')}
        </Text>
        {(responseBody || url) && (
          <Button
            size="compact-xs"
            variant="subtle"
            color="gray"
            flex="none"
            fw={500}
            rightSection={showsAnswer ? <ChevronUp size={12} /> : <ChevronDown size={12} />}
            aria-expanded={showsAnswer}
            onClick={() => setWantsAnswer(!showsAnswer)}
          >
            Response
          </Button>
        )}
      </Group>
      <Text size="xs" c="dimmed" mt={-6}>
        Attempt {attempt.attempt} · <Time at={at} /> · {formatDuration(responseTime)} · settings&nbsp;v{endpointVersion}
      </Text>
      {showsAnswer && url && <PlainText label="Requested URL" text={url} />}
      {showsAnswer && responseBody && (
        <PlainText label={`Response to attempt ${attempt.attempt}`} text={responseBody} />
      )}
    </Stack>
  );
}

export function Attempts({ dispatch: { id, attempts, status } }: { dispatch: Dispatch }) {
  // The event is what is polled; a history is read again only when that shows a change.
  const query = useRead(['dispatch', id, attempts, status], (client, options) => client.dispatches.get(id, options), {
    placeholderData: keepPreviousData,
    staleTime: Infinity,
  });
  const canSeeAnswers = useCan('payloads');
  return (
    <Loaded query={query} lines={1}>
      {({ history, status }) => (
        <>
          <ol className="attempts">
            {history.map((attempt, index) => {
              const isLast = index === history.length - 1;
              return (
                <Attempt key={index} attempt={attempt} isLast={isLast} isSuccess={isLast && status === 'delivered'} />
              );
            })}
          </ol>
          {canSeeAnswers === false && <Hint>Responses need the payloads scope.</Hint>}
        </>
      )}
    </Loaded>
  );
}
