import { Alert, Button, Card, Center, PasswordInput, Stack, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { useActionState, useState } from 'react';
import { Brand } from '../app/brand.js';
import { Hint } from '../ui/page.js';
import { clientFor, isRefusal } from './client.js';
import { mayBeKey, setSession } from './session.js';

const NOT_A_KEY = 'That key is not valid. Use a merchant’s key, which begins with sl_live_ or sl_test_.';

/** Gives what is wrong, if anything. */
async function signIn(key: string): Promise<string | undefined> {
  if (!mayBeKey(key)) return NOT_A_KEY;
  try {
    await clientFor(key).me();
    setSession({ key });
  } catch (error) {
    return isRefusal(error, 'unauthorized') || isRefusal(error, 'forbidden') ? NOT_A_KEY : (error as Error).message;
  }
}

export function SignIn({ notice }: { notice?: string }) {
  useDocumentTitle('Sign in · Malote');
  const [key, setKey] = useState('');
  const [problem, submit, isPending] = useActionState(() => signIn(key.trim()), undefined);
  return (
    <Center component="main" mih="90dvh" p="md">
      <Stack w={400} maw="100%" gap="lg" align="center">
        <Brand />
        <Card w="100%" padding="xl" shadow="xs">
          <form action={submit}>
            <Stack>
              <Title fz="xl">Sign in</Title>
              {notice && <Alert color="yellow">{notice}</Alert>}
              <PasswordInput
                autoFocus
                required
                withAsterisk={false}
                label="API key"
                placeholder="sl_live_…"
                autoComplete="off"
                value={key}
                error={problem}
                onChange={({ target }) => setKey(target.value)}
              />
              <Button type="submit" loading={isPending}>
                Sign in
              </Button>
            </Stack>
          </form>
        </Card>
        <Hint>The key is kept in this tab only, until you close it.</Hint>
      </Stack>
    </Center>
  );
}
