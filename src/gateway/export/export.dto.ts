import { ApiProperty, ApiSchema, OmitType } from '@nestjs/swagger';
import { choice, flag, Parameter } from '../http/fields.js';
import { Attempt, Dispatch } from '../reads/dispatch.dto.js';
import { DispatchFilterQuery } from '../reads/filters.js';

export class ExportQuery extends DispatchFilterQuery {
  @Parameter(choice(['csv', 'jsonl']), { default: 'csv' }) format?: 'csv' | 'jsonl';
  @Parameter(choice(['ascending', 'descending']), { default: 'ascending', description: 'By when each was made' })
  sort?: 'ascending' | 'descending';
  @Parameter(flag, { default: false, description: 'Begin a CSV with a byte order mark, which tells Excel it is UTF-8' })
  bom?: boolean;
}

export class ExportedAttempt extends OmitType(Attempt, ['responseBody', 'url']) {}

@ApiSchema({ description: 'One line of an export in JSON Lines' })
export class ExportedDispatch extends Dispatch {
  @ApiProperty({ type: [ExportedAttempt] }) history!: ExportedAttempt[];
}
