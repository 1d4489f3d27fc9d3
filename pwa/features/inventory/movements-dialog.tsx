import { Button } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { MovementList } from '../../domain-ui/movement-list.tsx';
import { Modal, ModalContent, ModalFooter } from '../../ui/modal.tsx';
import type { ItemDialogProps } from './item-actions.tsx';
import { ItemFacts } from './item-facts.tsx';

export function MovementsDialog({ entry, onClose }: ItemDialogProps): ReactElement {
  return (
    <Modal title="Inventory Movements" size="large" onClose={onClose}>
      <ModalContent>
        {/* Focusable, so that the keyboard can scroll a list that holds no controls. */}
        <div
          role="group"
          aria-label="Item and movements"
          tabIndex={0}
          style={{ display: 'grid', gap: 16, outlineOffset: 4 }}
        >
          <ItemFacts entry={entry} />
          <MovementList itemId={entry.item.id} />
        </div>
      </ModalContent>
      <ModalFooter>
        <Button onClick={onClose}>Done</Button>
      </ModalFooter>
    </Modal>
  );
}
